import { sql } from 'slonik';
import { isKindThat } from '../access/document-kinds.ts';

/** A condition on `documents`. A deleted one has no file. */
export const BACKED_UP = sql.fragment`(${isKindThat('kept')} and documents.deleted_at is null)`;
