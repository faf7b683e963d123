# The application on Postgres's own image, so that pg_dump always matches the server.
# Nothing but COPY, as in the application's Dockerfile.
ARG APPLICATION_IMAGE
ARG POSTGRES_IMAGE
ARG RESTIC_IMAGE
FROM ${APPLICATION_IMAGE} AS application
FROM ${RESTIC_IMAGE} AS restic

FROM ${POSTGRES_IMAGE}
COPY --from=restic /usr/bin/restic /usr/local/bin/restic
COPY --from=application /usr/local/bin/node /usr/local/bin/node
COPY --from=application /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=application /app/ /app/
