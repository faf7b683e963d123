#!/usr/bin/env bash
# From a fresh clone to a running appliance, a running demo, or the result of the tests.
set -euo pipefail

root=$(cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")" && pwd)
# shellcheck source=infra/host/packages.sh
source "$root/infra/host/packages.sh"

usage() {
  cat <<'USAGE'
Usage:
  ./bootstrap.sh [flags]        As root on a VPS: install or upgrade Talon (see install --help)
  ./bootstrap.sh --restore KIT  As root on a new VPS: bring Talon back from its backups
  ./bootstrap.sh demo [flags]   Run all of Talon on this machine, with sample data (see demo --help)
  ./bootstrap.sh test           Run lint, types and the tests
USAGE
}

# Debian's npm finds its modules only under Debian's Node, which Node 24 comes to hide on the PATH.
# So no script in package.json calls npm either.
own_npm() { PATH=$(dirname -- "$(command -v npm)"):$PATH npm "$@"; }

# Node 24 is one of these packages, so any npm will do. npm writes its own copy of the lockfile
# once an install has succeeded.
install_node_packages() {
  if [[ -x node_modules/.bin/node && -e node_modules/.package-lock.json &&
    ! package-lock.json -nt node_modules/.package-lock.json ]]; then
    return
  fi
  command -v npm >/dev/null || install_packages npm
  announce 'Installing Node 24 and the npm packages'
  own_npm ci --include=dev --ignore-scripts=false --no-audit --no-fund --loglevel=error ||
    fail 'npm could not install them. Mend that, and type the same command again.'
}

build() {
  if [[ -e dist/.built &&
    -z $(find infra services tsconfig.json package.json -newer dist/.built -print -quit) ]]; then
    return
  fi
  announce 'Building'
  own_npm run --silent build
}

prepare() (
  cd "$root"
  install_missing_packages "$@"
  install_node_packages
  build
)

servers=(postgresql redis-server nginx prometheus prometheus-alertmanager openssl restic util-linux)
media=(ffmpeg python3-venv)
test_tools=(chromium chromium-headless-shell firefox-esr fonts-liberation
  shellcheck clamav-daemon curl iproute2 mount pebble poppler-utils)

install_yt_dlp() { sh "$root/infra/docker/base/yt-dlp.sh" "$root/.venv"; }

case ${1-} in
  demo)
    prepare "${servers[@]}" "${media[@]}"
    install_yt_dlp
    exec "$root/node_modules/.bin/node" "$root/dist/services/cli/main.js" "$@"
    ;;
  test)
    prepare "${servers[@]}" "${media[@]}" "${test_tools[@]}"
    install_yt_dlp
    cd "$root"
    own_npm test
    ;;
  -h | --help | help) usage ;;
  '' | --* | install)
    [[ ${1-} != install ]] || shift
    exec 9<"$root/bootstrap.sh"
    flock --nonblock 9 || fail 'Another ./bootstrap.sh is running here. Let it finish.'
    # Only what the checks need. The rest is installed once they have passed.
    prepare iproute2
    exec "$root/node_modules/.bin/node" "$root/dist/infra/host/main.js" "$@"
    ;;
  *)
    usage >&2
    exit 2
    ;;
esac
