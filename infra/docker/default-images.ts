/** The official images. The setting `images` replaces any of them. */
export const DEFAULT_IMAGES = {
  nginx: 'nginx:1.30',
  postgres: 'postgres:18',
  redis: 'redis:8',
  prometheus: 'prom/prometheus:v3.14.0',
  alertmanager: 'prom/alertmanager:v0.34.0',
  node: 'node:24-slim',
  restic: 'restic/restic:0.19.0',
};
