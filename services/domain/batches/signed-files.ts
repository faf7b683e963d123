import type { Assigner } from '../matching/assign-files.ts';
import { decide } from '../matching/folders.ts';
import { stop, type PlannedFile } from './plan.ts';
import type { Statements } from './statements.ts';

/** A file and its signatures go together or wait together. `signed` gives a signature's file. */
export function holdPairs(signed: Map<PlannedFile, PlannedFile>): void {
  const waits = ({ verdict }: PlannedFile): boolean => verdict === 'held' || verdict === 'refused';
  for (const [signature, file] of signed) {
    if (waits(signature) && file.verdict === 'send') stop(file, 'signature-held');
  }
  for (const [signature, file] of signed) {
    if (waits(file) && signature.verdict === 'send') stop(signature, 'file-held');
  }
}

/** It goes where its file goes. What was said of it alone can leave it out, or hold them both. */
export function assignSignature(
  { assign }: Assigner,
  { choices, listings }: Statements,
  path: string,
  filePath: string,
): ReturnType<Assigner['assign']> {
  const [own, ofFile] = [assign(path), assign(filePath)];
  if (choices.get(path) === null) return own;
  const isStated = choices.has(path) || (listings.has(path) && ofFile.rule !== 'choice');
  if (!isStated || ofFile.reason) return ofFile;
  return own.reason ? own : { ...decide([ofFile.client, own.client]), rule: ofFile.rule };
}
