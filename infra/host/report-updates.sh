#!/bin/sh
# Prints, as JSON, when the system's updates last ran and since when a reboot is due (0 if none is).
# $1 stands for the root directory, in tests.
set -eu
root=${1-}

# On Debian only a new kernel or dbus creates /run/reboot-required. An update of Docker or of a
# library creates nothing and restarts nothing, so the daemons that face the network are asked.
runs_replaced_code() {
  sshd=$(cat "$root/run/sshd.pid" 2>/dev/null) || true
  for process in "$root"/proc/[0-9]*; do
    { read -r name <"$process/comm"; } 2>/dev/null || continue
    case $name in
      dockerd | docker-proxy | containerd | containerd-shim) ;;
      *) [ "${process##*/}" = "$sshd" ] || continue ;;
    esac
    if grep -Eqs ' /(usr|lib|s?bin)/[^ ]* \(deleted\)$' "$process/maps"; then return 0; fi
  done
  return 1
}

changed_at() { stat -c %Y "$root$1" 2>/dev/null; }

# A marker of Talon's own, because each new kernel touches the system's again. A boot empties /run.
due=/run/talon-reboot-due
if [ -e "$root/run/reboot-required" ] || runs_replaced_code; then
  [ -e "$root$due" ] || touch "$root$due"
else
  rm -f "$root$due"
fi

# apt stamps each daily step that succeeds. The time before Talon turned them on does not count.
turned_on=$(changed_at /etc/apt/apt.conf.d/99talon-updates || echo 0)
listed=$(changed_at /var/lib/apt/periodic/update-stamp || echo 0)
upgraded=$(changed_at /var/lib/apt/periodic/upgrade-stamp || echo 0)
both=$((listed < upgraded ? listed : upgraded))

printf '{"rebootDueSeconds":%s,"updatedSeconds":%s}\n' \
  "$(changed_at "$due" || echo 0)" "$((both > turned_on ? both : turned_on))"
