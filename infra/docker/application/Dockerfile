# Built from the folder that stage-context.ts fills.
ARG BASE_IMAGE
FROM ${BASE_IMAGE}

# The mount points, by owner. An empty volume takes the owner of its mount point.
COPY --chown=1000:1000 volumes/1000/ /var/lib/talon/
COPY --chown=999:999 volumes/999/ /var/lib/talon/
COPY --chown=65534:65534 volumes/65534/ /var/lib/talon/

COPY node_modules/ /app/node_modules/
COPY app/ /app/

WORKDIR /app
USER 1000:1000
