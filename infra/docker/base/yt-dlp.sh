#!/bin/sh
# Usage: yt-dlp.sh DIR [VERSION]
# Makes DIR a venv with the pinned yt-dlp, or with VERSION. Does nothing if it is that already.
# Needs Debian's python3-venv.
set -eu

venv=$1
version=${2-}
pins=$(dirname -- "$0")/yt-dlp.txt
wanted=$(echo "$version" && /usr/bin/python3 --version && cat "$pins")

exec 9<"$pins"
flock --timeout 600 9
[ "$(cat "$venv/installed" 2>/dev/null)" != "$wanted" ] || exit 0

echo '==> Installing yt-dlp' >&2
set -- --no-deps -r "$pins"
# Instagram, TikTok and Vimeo answer only a client that looks like a browser, which takes curl-cffi.
[ -z "$version" ] || set -- "yt-dlp[default,curl-cffi]==$version"
/usr/bin/python3 -m venv --clear "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir --only-binary=:all: "$@"
# pip's own launcher names the venv's path, and breaks when the checkout moves. -I keeps the job's
# folder, with a stranger's files in it, out of Python's search path.
cat >"$venv/bin/yt-dlp" <<'LAUNCHER'
#!/bin/sh
exec "${0%/*}/python" -I -m yt_dlp "$@"
LAUNCHER
echo "$wanted" >"$venv/installed"
