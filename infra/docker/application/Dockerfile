# Built from the folder that stage-context.ts fills.
# Nothing but COPY. For any other step the provider leaves a container behind at each build, and
# that keeps the old image from being pruned. The user and the folder are set on the container.
ARG BASE_IMAGE
FROM ${BASE_IMAGE}

COPY node_modules/ /app/node_modules/
COPY app/ /app/

# The mount points. stage-mount-points.ts adds a line here for each user who owns some.
