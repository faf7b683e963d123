# Every step that needs a network is in install.sh. The images above this one only copy.
ARG NODE_IMAGE
FROM ${NODE_IMAGE}
# Empty for the pinned one.
ARG YT_DLP_VERSION
COPY install.sh yt-dlp.sh yt-dlp.txt /tmp/base/
RUN sh /tmp/base/install.sh "${YT_DLP_VERSION}" && rm -r /tmp/base
