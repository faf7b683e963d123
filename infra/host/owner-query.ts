import { OWNER } from '../stack/postgres.ts';

/** Reads its SQL from the input and its password from `PGPASSWORD`. */
export const OWNER_PSQL = [
  ...['docker', 'exec', '--interactive', '--env', 'PGPASSWORD', 'talon-postgres'],
  ...['psql', '--no-psqlrc', '--no-password', '--tuples-only', '--set=ON_ERROR_STOP=1'],
  ...['--host=127.0.0.1', `--username=${OWNER}`],
];
