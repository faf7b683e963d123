# Every step that needs a network is in install.sh. The images above this one only copy.
ARG NODE_IMAGE
FROM ${NODE_IMAGE}
COPY install.sh /tmp/install.sh
RUN sh /tmp/install.sh && rm /tmp/install.sh
