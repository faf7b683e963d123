#!/usr/bin/env bash
# What Talon relies on in the official image's first run: a cluster made from the POSTGRES_*
# variables, by way of a server that has the caller's flags and only the default Unix socket.
set -euo pipefail

if [[ $1 == postgres && ! -s $PGDATA/PG_VERSION ]]; then
  mkdir -p "$PGDATA"
  chmod 700 "$PGDATA"
  read -ra flags <<<"${POSTGRES_INITDB_ARGS-}"
  initdb --username="$POSTGRES_USER" --pwfile=<(echo "$POSTGRES_PASSWORD") "${flags[@]}"
  echo 'host all all all scram-sha-256' >>"$PGDATA/pg_hba.conf"
  pg_ctl --wait --options="$(printf '%q ' "${@:2}" -c listen_addresses='' -p 5432)" start
  PGPASSWORD=$POSTGRES_PASSWORD PGHOST=/var/run/postgresql createdb --username="$POSTGRES_USER" "$POSTGRES_DB"
  pg_ctl --wait --mode=fast stop
fi
exec "$@"
