import { CHALLENGE_PATH, CHALLENGES_DIR } from '../../../services/keeper/certificates/layout.ts';
import type { Deployment } from '../deployment.ts';
import type { Placement } from '../placement.ts';
import { block } from './directives.ts';
import { securityHeaders } from './security-headers.ts';

/** Port 80 reaches no service. A redirect leads to the appliance, whatever the Host header says. */
export function plainHttpServer({ publicUrl, acme }: Deployment, placement: Placement): string {
  return block('server', [
    `listen ${placement.listenHost}:${placement.httpPort};`,
    'keepalive_timeout 5s;',
    securityHeaders(false),
    // The address may hold a token.
    'add_header Cache-Control no-store always;',
    acme &&
      block(`location ${CHALLENGE_PATH}`, [
        `alias "${placement.volumeDir('certificates')}/${CHALLENGES_DIR}/";`,
        'default_type text/plain;',
      ]),
    block('location /', [`return 301 "${new URL(publicUrl).origin}$request_uri";`]),
  ]);
}
