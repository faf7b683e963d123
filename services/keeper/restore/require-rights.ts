import { sql } from 'slonik';
import { z } from 'zod';
import { OperatorError } from '../../platform/operator-error.ts';
import type { Queries } from '../../platform/postgres/database.ts';

/** The owner of an outside Postgres is no superuser, and the swap would fail only at the very end. */
export async function requireRestoreRights(server: Queries): Promise<void> {
  const may = await server.oneFirst(sql.type(z.object({ may: z.boolean() }))`
    select rolsuper or (rolcreatedb and pg_has_role('pg_signal_backend', 'usage')) as may
    from pg_roles where rolname = current_user
  `);
  if (may) return;
  throw new OperatorError(
    "A restore makes a database and ends the services' connections. As the server's " +
      'administrator, run: alter role talon createdb; grant pg_signal_backend to talon;',
  );
}
