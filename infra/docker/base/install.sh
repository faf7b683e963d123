#!/bin/sh
# Makes Talon's base image out of a Debian system that has Node at /usr/local/bin/node.
set -eu

export DEBIAN_FRONTEND=noninteractive
apt-get update
# Node brings its own roots of trust. restic uses the system's.
apt-get install --yes --no-install-recommends ca-certificates
apt-get clean
rm -rf /var/lib/apt/lists/*
