import type { Component, Mount } from '../component.ts';
import type { Deployment } from '../deployment.ts';
import { tidyOwnCertificate } from '../own-certificate.ts';
import { readinessUrl, type Placement } from '../placement.ts';
import type { Secrets } from '../secrets.ts';
import { everySocket } from '../sockets.ts';
import { certificateInclude, certificateWatch } from './certificate-watch.ts';
import { block, lines, type Directives } from './directives.ts';
import { floodZones } from './flood-limits.ts';
import { logging } from './logging.ts';
import { ownAnswerFiles, ownAnswerLocation, retryAfterMap } from './own-answers.ts';
import { plainHttpServer } from './plain-http.ts';
import { proxying, routes, upstreams } from './routes.ts';
import { hideUpstreamSecurityHeaders, securityHeaders } from './security-headers.ts';

/**
 * Left alone, the kernel takes megabytes off nginx's hands, and a broken download looks complete.
 * `tcp_notsent_lowat` limits only the bytes not yet sent, but nginx has no way to set it. A fixed
 * send buffer also limits those in flight, which slows a distant client, so it is the second choice.
 */
const UNSENT_BYTES = 128 * 1024;

const TEMP_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

/** AES-128-GCM costs the server least. A phone without AES instructions still gets ChaCha20. */
function tlsDirectives({ acme }: Deployment, placement: Placement): Directives {
  const configDir = placement.configDir('nginx');
  const tls12 = ['AES128-GCM-SHA256', 'CHACHA20-POLY1305', 'AES256-GCM-SHA384'].flatMap(
    (cipher) => [`ECDHE-ECDSA-${cipher}`, `ECDHE-RSA-${cipher}`],
  );
  const tls13 = ['AES_128_GCM_SHA256', 'CHACHA20_POLY1305_SHA256', 'AES_256_GCM_SHA384'];
  return [
    acme
      ? `include "${certificateInclude(placement)}";`
      : [
          `ssl_certificate "${configDir}/certificate.pem";`,
          `ssl_certificate_key "${configDir}/key.pem";`,
        ],
    'ssl_protocols TLSv1.2 TLSv1.3;',
    `ssl_ciphers ${tls12.join(':')};`,
    `ssl_conf_command Ciphersuites ${tls13.map((suite) => `TLS_${suite}`).join(':')};`,
    'ssl_conf_command Options PrioritizeChaCha;',
    'ssl_prefer_server_ciphers on;',
    'ssl_session_cache shared:tls_sessions:4m;',
    'ssl_session_timeout 1h;',
    'ssl_session_tickets off;',
  ];
}

function configuration(deployment: Deployment, secure: boolean, placement: Placement): string {
  const { listenHost, nginxWorkersAs, setsSysctls } = placement;
  const [configDir, scratchDir] = [placement.configDir('nginx'), placement.volumeDir('nginx')];
  // IPv4 only, so that a phone keeps its address family. HTTP/1.1 only: HTTP/2 would add buffers
  // between the issuer and the wire, and one page with one file gains nothing from it.
  const listen = [
    `${listenHost}:${placement.port('nginx')}`,
    secure && 'ssl',
    'backlog=4096',
    !setsSysctls && `sndbuf=${UNSENT_BYTES}`,
  ];
  return lines([
    'daemon off;',
    nginxWorkersAs && `user ${nginxWorkersAs.user} ${nginxWorkersAs.group};`,
    `worker_processes ${placement.sizes.nginxWorkers};`,
    `pid "${scratchDir}/nginx.pid";`,
    'error_log stderr warn;',
    'pcre_jit on;',
    block('events', ['worker_connections 8192;']),
    block('http', [
      TEMP_PATHS.map((kind) => `${kind}_temp_path "${scratchDir}/${kind}";`),
      'server_tokens off;',
      'absolute_redirect off;',
      'client_header_timeout 30s;',
      // Node takes no more than 16 KiB of headers, and unfinished ones are nginx's memory.
      'large_client_header_buffers 2 8k;',
      'keepalive_requests 10000;',
      'reset_timedout_connection on;',
      logging(),
      deployment.paced && floodZones(),
      retryAfterMap(),
      upstreams(deployment, placement),
      block('server', [
        `listen ${listen.filter(Boolean).join(' ')};`,
        secure && tlsDirectives(deployment, placement),
        securityHeaders(secure),
        hideUpstreamSecurityHeaders(secure),
        proxying(),
        routes(deployment, secure),
        ownAnswerLocation(configDir, secure),
      ]),
      secure && placement.httpPort !== undefined && plainHttpServer(deployment, placement),
      block('server', [
        `listen ${listenHost}:${placement.monitoringPort('nginx')};`,
        'access_log off;',
        block('location ~ ^/(healthz|readyz)$', ['return 200 "ok\\n";']),
        block('location = /status', ['stub_status;']),
        block('location /', ['return 404;']),
      ]),
    ]),
  ]);
}

export function describeNginx(
  deployment: Deployment,
  { tls }: Pick<Secrets, 'tls'>,
  placement: Placement,
): Component {
  const { acme } = deployment;
  const { httpPort } = placement;
  const configDir = placement.configDir('nginx');
  const own = tls && tidyOwnCertificate(tls);
  const secure = Boolean(own ?? acme);
  const nginx = ['nginx', '-e', 'stderr', '-c', `${configDir}/nginx.conf`];
  return {
    name: 'nginx',
    program: 'nginx',
    command: acme ? ['sh', `${configDir}/watch.sh`, ...nginx] : nginx,
    env: {},
    files: {
      'nginx.conf': `${configuration(deployment, secure, placement)}\n`,
      ...ownAnswerFiles(deployment),
      ...(own && { 'certificate.pem': own.certificate, 'key.pem': own.key }),
      ...(acme && { 'watch.sh': certificateWatch(placement) }),
    },
    mounts: [
      ...everySocket(deployment),
      { volume: 'nginx', writable: true },
      ...(acme ? [{ volume: 'certificates', writable: false } satisfies Mount] : []),
    ],
    ports: [
      { number: placement.port('nginx'), published: true },
      ...(secure && httpPort !== undefined ? [{ number: httpPort, published: true }] : []),
      { number: placement.monitoringPort('nginx'), published: false },
    ],
    networks: ['public', 'monitoring'],
    memory: { baseMiB: 96, share: 0.03 },
    sysctls: placement.setsSysctls ? { 'net.ipv4.tcp_notsent_lowat': String(UNSENT_BYTES) } : {},
    after: [],
    readiness: { kind: 'http', url: readinessUrl(placement, 'nginx') },
    stop: { signal: 'SIGQUIT', graceMs: 10_000 },
  };
}
