/** What the log may say of an error. The first of these that the line holds is named. */
const CAUSES = [
  'address already in use',
  'permission denied',
  'no space left on device',
  'no such host',
  'server misbehaving',
  'connection refused',
  'connection reset',
  'network is unreachable',
  'i/o timeout',
  'x509',
  'Unauthorized',
  'chat not found',
  'Forbidden',
  'upgraded to a supergroup',
  'retry after',
  'unexpected status code',
  'EOF',
  'deadline exceeded',
  'yaml',
  'template',
];

/**
 * `sh <this> <fifo> <flags>` becomes Alertmanager, with a filter on its log. At every log level a
 * transport error quotes the URL, and so the bot's token or the heartbeat's secret. The filter
 * lets through a line's level and its fixed `msg`, adds words of its own, and drops the rest.
 * It is plain shell, as the official image has only BusyBox, and Debian's awk and sed buffer.
 */
export const LOG_FILTER = `set -eu
fifo=$1
shift
rm -f "$fifo"
mkfifo -m 600 "$fifo"

while IFS= read -r line; do
  case $line in
    ts=*' msg="'* | time=*' msg="'*) ;;
    *) continue ;;
  esac
  level=\${line#* level=}
  message=\${line#* msg=\\"}
  message=\${message%%\\"*}
  case $message in *[!A-Za-z\\ ,.-]*) message=withheld ;; esac
  case $line in
    *telegram*) route=' integration=telegram' ;;
    *webhook*) route=' integration=heartbeat' ;;
    *) route= ;;
  esac
  case $line in
${CAUSES.map((cause) => `    *' err='*'${cause}'*) cause=' cause="${cause}"' ;;`).join('\n')}
    *) cause= ;;
  esac
  printf '%s level=%s msg="%s"%s%s\\n' "\${line%% *}" "\${level%% *}" "$message" "$route" "$cause"
done <"$fifo" &

exec "\${ALERTMANAGER:-alertmanager}" "$@" >"$fifo" 2>&1
`;
