import { SERVED_FILE } from '../../../services/keeper/certificates/layout.ts';
import type { Placement } from '../placement.ts';

const LOOK_EVERY_SECONDS = 2;

/** Written by the script: the certificate's directives, or a refusal while there is none. */
export const certificateInclude = (placement: Placement): string =>
  `${placement.volumeDir('nginx')}/certificate.conf`;

/**
 * A shell script that becomes the nginx given as its arguments, and leaves a loop beside it. The
 * keeper cannot signal another container, so the loop asks for the reload when the certificate
 * changes. The old workers finish their downloads.
 */
export function certificateWatch(placement: Placement): string {
  return `served="${placement.volumeDir('certificates')}/${SERVED_FILE}"
pid="${placement.volumeDir('nginx')}/nginx.pid"

checksum() { cksum "$served" 2>/dev/null; }

configure() {
  if [ -n "$1" ]; then
    echo "ssl_certificate \\"$served\\"; ssl_certificate_key \\"$served\\";"
  else
    echo 'ssl_reject_handshake on;'
  fi >"${certificateInclude(placement)}"
}

rm -f "$pid"
loaded=$(checksum)
configure "$loaded" || exit
while sleep ${LOOK_EVERY_SECONDS}; kill -0 $$ 2>/dev/null; do
  found=$(checksum)
  # Until nginx has written its pid, the signal could end it.
  if [ "$found" != "$loaded" ] && [ -s "$pid" ] && configure "$found"; then
    kill -HUP $$
    loaded=$found
  fi
done &
exec "$@"
`;
}
