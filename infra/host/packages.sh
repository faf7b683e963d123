# shellcheck shell=bash
# Installs Debian packages for their programs alone: Talon starts its own servers.

announce() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

has_command() { PATH=$PATH:/usr/sbin:/sbin command -v "$1" >/dev/null; }

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

# Whether this machine has what the package would bring, from wherever.
is_provided() {
  case $1 in
    postgresql) has_command initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null ;;
    util-linux) has_command setpriv ;;
    iproute2) has_command ip && has_command ss ;;
    poppler-utils) has_command pdftotext ;;
    docker.io) has_command dockerd ;;
    docker-cli) has_command docker ;;
    python3-venv) /usr/bin/python3 -c 'import ensurepip' 2>/dev/null ;;
    fonts-* | apparmor | ca-certificates) ! has_command dpkg-query || is_installed "$1" ;;
    *) has_command "$1" ;;
  esac
}

install_missing_packages() {
  local package missing=()
  for package; do is_provided "$package" || missing+=("$package"); done
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# Debian starts and enables a server as it installs it, and gives Postgres a cluster. Two files
# that last as long as the install prevent the start and the cluster.
install_packages() (
  has_command apt-get ||
    fail "Talon needs these, as Debian names them: $*" \
      "There is no apt here. Install them with this system's package manager, and run this again."
  ((EUID == 0)) || has_command sudo ||
    fail "Talon needs these packages, and there is no sudo here. As root, run:" \
      "  apt-get install --no-install-recommends $*"
  announce "Installing Debian packages: $*"

  local -A package_of=(
    [nginx]=nginx-common [redis-server]=redis-server [postgresql]=postgresql-common
    [prometheus]=prometheus [prometheus-alertmanager]=prometheus-alertmanager
  )
  local service absent=()
  for service in "${!package_of[@]}"; do
    is_installed "${package_of[$service]}" || absent+=("$service")
  done

  local no_cluster=/etc/postgresql-common/createcluster.d/talon.conf no_start=/usr/sbin/policy-rc.d
  local temporary=("$no_cluster")
  # shellcheck disable=SC2317 # The trap calls it.
  tidy_up() {
    as_root rm -f "${temporary[@]}"
    for service in "${absent[@]}"; do
      if is_installed "${package_of[$service]}"; then retire_service "$service"; fi
    done
  }
  trap tidy_up EXIT
  echo 'create_main_cluster = false' | as_root install -D -m 644 /dev/stdin "$no_cluster"
  if [[ ! -e $no_start ]]; then
    temporary+=("$no_start")
    printf '#!/bin/sh\nexit 101\n' | as_root install -m 755 /dev/stdin "$no_start"
  fi

  local apt=(env DEBIAN_FRONTEND=noninteractive NEEDRESTART_SUSPEND=1 apt-get -qq)
  as_root "${apt[@]}" update || announce 'Some package lists are out of date; going on'
  as_root "${apt[@]}" install -o DPkg::Lock::Timeout=300 \
    --no-install-recommends --no-upgrade --no-remove "$@" >/dev/null
)

# The stop is for a machine whose own policy-rc.d let the service start.
retire_service() {
  if [[ -d /run/systemd/system ]]; then
    as_root systemctl --quiet disable --now "$1"
  else
    as_root service "$1" stop >/dev/null
    as_root update-rc.d "$1" disable
  fi
}
