# Built from the folder that stage-context.ts fills.
# Nothing but COPY. For any other step the provider leaves a container behind at each build, and
# that keeps the old image from being pruned. The user and the folder are set on the container.
ARG BASE_IMAGE
FROM ${BASE_IMAGE}

# The mount points, by owner. An empty volume takes the owner of its mount point.
COPY --chown=1000:1000 volumes/1000/ /var/lib/talon/
COPY --chown=999:999 volumes/999/ /var/lib/talon/
COPY --chown=65534:65534 volumes/65534/ /var/lib/talon/

COPY node_modules/ /app/node_modules/
COPY app/ /app/
