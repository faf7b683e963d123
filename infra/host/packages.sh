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

# Exists from before apt changes anything until it has succeeded.
unfinished=/var/lib/talon-installing-packages

install_missing_packages() {
  local package missing=()
  # First, because a package that is only unpacked looks provided.
  [[ ! -e $unfinished ]] || install_packages
  for package; do is_provided "$package" || missing+=("$package"); done
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# Debian starts and enables a server as it installs it, and gives Postgres a cluster. Two files
# that last as long as the install prevent the start and the cluster. With no packages named, this
# only finishes an install that was cut short.
install_packages() (
  has_command apt-get ||
    fail "Talon needs these, as Debian names them: $*" \
      "There is no apt here. Install them with this system's package manager, and run this again."
  ((EUID == 0)) || has_command sudo ||
    fail "Talon needs these packages, and there is no sudo here. As root, run:" \
      "  apt-get install --no-install-recommends $*"
  announce "Installing Debian packages: ${*:-those that the last run left unfinished}"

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
  as_root touch "$unfinished"
  echo 'create_main_cluster = false' | as_root install -D -m 644 /dev/stdin "$no_cluster"
  # Left behind by a killed run, it would keep every later update from restarting its service.
  local policy=$'#!/bin/sh\n# Talon is installing packages.\nexit 101'
  if [[ ! -e $no_start || $(<"$no_start") == "$policy" ]]; then
    temporary+=("$no_start")
    echo "$policy" | as_root install -m 755 /dev/stdin "$no_start"
  fi

  update_lists || announce 'Some package lists are out of date; going on'
  local install=(apt-get -qq install -o DPkg::Lock::Timeout=300 --no-install-recommends --no-remove)
  if (($# > 0)); then
    unasked "${install[@]}" --no-upgrade "$@"
  else
    # This fails on a package whose dependencies are yet to come, which apt then brings.
    unasked dpkg --configure --pending 2>/dev/null || true
    unasked "${install[@]}" --fix-broken
  fi || fail 'apt could not install them. Mend that, and type the same command again.'
  as_root rm "$unfinished"
)

unasked() { as_root env DEBIAN_FRONTEND=noninteractive NEEDRESTART_SUSPEND=1 "$@" >/dev/null; }

# A host that has just booted is often updating its lists, and apt will not wait for that lock.
update_lists() {
  local said deadline=$((SECONDS + 300))
  until said=$(unasked LC_ALL=C apt-get -qq update 2>&1); do
    if [[ $said != *'Could not get lock'* ]] || ((SECONDS > deadline)); then
      printf '%s\n' "$said" >&2
      return 1
    fi
    sleep 2
  done
}

# The stop is for a machine whose own policy-rc.d let the service start.
retire_service() {
  if [[ -d /run/systemd/system ]]; then
    as_root systemctl --quiet disable --now "$1"
  else
    as_root service "$1" stop >/dev/null
    as_root update-rc.d "$1" disable
  fi
}
