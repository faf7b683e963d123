import { MAX_PLAN_BYTES } from '../../operations/batch-plans.ts';
import { invalid } from '../../problems.ts';
import { parseJson } from '../../read-call.ts';
import { wholeBody } from '../../whole-body.ts';
import type { PostedFile, Visit } from '../page.ts';

export async function onlyFile({ files }: Visit): Promise<PostedFile['body']> {
  for await (const { body } of files) return body;
  throw invalid('file', 'No file was sent.');
}

/** A list of thousands of files is more than a form may hold, so the script posts it as a file. */
export const postedJson = async (visit: Visit): Promise<unknown> =>
  parseJson(await wholeBody(await onlyFile(visit), MAX_PLAN_BYTES));
