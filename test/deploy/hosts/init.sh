#!/bin/sh
# A host's first process: it finishes what systemd-nspawn leaves undone, and becomes systemd.
set -eu

# The smallest plan's memory, as far as the installer and the stack's sizes can tell.
sed -E 's/^(Mem\w+:) +[0-9]+/\1 2000000/' /proc/meminfo >/run/meminfo
mount --bind /run/meminfo /proc/meminfo

# systemd-nspawn mounts version 1's controllers read-only, and Docker has to write to them.
for tree in /sys/fs/cgroup/*/; do
  if mountpoint -q "$tree"; then mount -o remount,bind,rw "$tree"; fi
done
exec /sbin/init "$@"
