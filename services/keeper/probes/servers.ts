import { sql } from 'slonik';
import { z } from 'zod';
import { askInside } from '../../platform/http/ask-inside.ts';
import type { LazyPool } from '../../platform/postgres/lazy-pool.ts';
import { numberAfter, probe, PROBE_DEADLINE_MS, type Probe } from './probe.ts';

const postgresFacts = z.object({
  connections: z.int(),
  maxConnections: z.int(),
  sizeBytes: z.int(),
});

export function postgresProbe(pool: LazyPool): Probe {
  return probe({
    name: 'Postgres',
    up: 'talon_postgres_up',
    gauges: {
      talon_postgres_connections: 'Open connections of clients.',
      talon_postgres_max_connections: 'How many connections Postgres allows.',
      talon_postgres_size_bytes: 'The size of the database.',
    },
    async read() {
      const facts = await pool.use((database) =>
        database.one(sql.type(postgresFacts)`
          select
            (select count(*) from pg_stat_activity where backend_type = 'client backend')
              as connections,
            current_setting('max_connections')::int as max_connections,
            pg_database_size(current_database()) as size_bytes
        `),
      );
      return {
        talon_postgres_connections: facts.connections,
        talon_postgres_max_connections: facts.maxConnections,
        talon_postgres_size_bytes: facts.sizeBytes,
      };
    },
  });
}

export function nginxProbe(statusUrl: string): Probe {
  return probe({
    name: 'nginx',
    up: 'talon_nginx_up',
    gauges: { talon_nginx_connections: 'Open connections to nginx.' },
    async read() {
      const { text: report } = await askInside(statusUrl, PROBE_DEADLINE_MS);
      return { talon_nginx_connections: numberAfter('Active connections', report) };
    },
  });
}
