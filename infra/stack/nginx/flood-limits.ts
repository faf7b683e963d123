import type { Directives } from './directives.ts';

/** For one address. A whole office shares one, and sends 2,000 documents at month end. */
const LIMITS = {
  pages: { perSecond: 100, burst: 300 },
  transfers: { perSecond: 100, burst: 300 },
  inbox: { perSecond: 20, burst: 200 },
  webhook: { perSecond: 500, burst: 2_000 },
  api: { perSecond: 500, burst: 4_000 },
};
export const OPEN_REQUESTS_PER_ADDRESS = 1_024;

export function floodZones(): Directives {
  return [
    Object.entries(LIMITS).map(
      ([zone, { perSecond }]) =>
        `limit_req_zone $binary_remote_addr zone=${zone}:2m rate=${perSecond}r/s;`,
    ),
    'limit_conn_zone $binary_remote_addr zone=open_requests:2m;',
    'limit_req_status 429;',
    'limit_conn_status 429;',
  ];
}

export function floodLimit(zone: keyof typeof LIMITS): Directives {
  return [
    `limit_req zone=${zone} burst=${LIMITS[zone].burst} nodelay;`,
    `limit_conn open_requests ${OPEN_REQUESTS_PER_ADDRESS};`,
  ];
}
