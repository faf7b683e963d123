import { sql } from 'slonik';

/**
 * A condition on `documents`. An account's own are the canary, which is made anew, and fetched
 * media, which lives for a day and would stay in the repository for months. A deleted one has
 * no file.
 */
export const BACKED_UP = sql.fragment`(documents.client_id is not null and documents.deleted_at is null)`;
