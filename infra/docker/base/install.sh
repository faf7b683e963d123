#!/bin/sh
# Usage: install.sh [YT_DLP_VERSION]
# Makes Talon's base image out of a Debian system that has Node at /usr/local/bin/node.
set -eu

export DEBIAN_FRONTEND=noninteractive
apt-get update
# Node brings its own roots of trust. restic uses the system's.
apt-get install --yes --no-install-recommends ca-certificates ffmpeg python3-venv
apt-get clean
rm -rf /var/lib/apt/lists/*

sh "$(dirname -- "$0")/yt-dlp.sh" /opt/yt-dlp "${1-}"
