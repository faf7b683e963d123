import { sql } from 'slonik';
import { CANARY_DOCUMENT_ID } from './canary.ts';

/** A condition on `documents`. The office makes a new canary whenever the old one is no good. */
export const NOT_CANARY = sql.fragment`documents.id <> ${CANARY_DOCUMENT_ID}::uuid`;
