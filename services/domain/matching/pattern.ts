import type { z } from 'zod';
import { plainName } from '../plain-name.ts';

export const MAX_PATTERNS = 50;

const FAULTS: [fault: RegExp, advice: string][] = [
  [/\\|^\^|\$$/, 'is not a regular expression: use * for any text, and / between folders'],
  [/^(?![^{}]*\{(code|client)\}[^{}]*$)/, 'needs one {code} or {client}, and no other braces'],
  [/[^/]\{client\}|\{client\}(?!\/)/, 'must have {client} as a whole folder: */{client}/*'],
  [/\*\{code\}\*/, 'would take any number in a name for a code: say what stands beside {code}'],
  [/[\p{L}\p{N}]\{code|code\}[\p{L}\p{N}]/u, 'needs a space, a dash or the like beside {code}'],
  [/^\/|\/$|\/\/|\*\*/, 'must have no ** and no empty folder'],
];

/** `*` is any text within one name. A last `/*` is everything below that folder. */
export const pattern: z.ZodType<string, string> = plainName
  .max(200, 'is longer than 200 characters')
  .overwrite((text) =>
    text.replace(/\{(code|код)\}/gi, '{code}').replace(/\{(client|клиент)\}/gi, '{client}'),
  )
  .superRefine((text, context) => {
    const found = FAULTS.find(([fault]) => fault.test(text));
    if (found) context.addIssue(found[1]);
  });
