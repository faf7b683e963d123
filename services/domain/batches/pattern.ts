import type { z } from 'zod';
import { plainName } from '../plain-name.ts';

export const MAX_PATTERNS = 50;

const FAULTS = {
  regex: [/\\|^\^|\$$/, 'is not a regular expression: use * for any text, and / between folders'],
  braces: [
    /^(?![^{}]*\{(code|client)\}[^{}]*$)/,
    'needs one {code} or {client}, and no other braces',
  ],
  folder: [/[^/]\{client\}|\{client\}(?!\/)/, 'must have {client} as a whole folder: */{client}/*'],
  loose: [
    /\*\{code\}\*/,
    'would take any number in a name for a code: say what stands beside {code}',
  ],
  glued: [
    /[\p{L}\p{N}]\{code|code\}[\p{L}\p{N}]/u,
    'needs a space, a dash or the like beside {code}',
  ],
  slashes: [/^\/|\/$|\/\/|\*\*/, 'must have no ** and no empty folder'],
} as const;
/** An issue of `pattern` has it as `params.fault`. */
export type PatternFault = keyof typeof FAULTS;

/** `*` is any text within one name. A last `/*` is everything below that folder. */
export const pattern: z.ZodType<string, string> = plainName
  .max(200, 'is longer than 200 characters')
  .overwrite((text) =>
    text.replace(/\{(code|код)\}/gi, '{code}').replace(/\{(client|клиент)\}/gi, '{client}'),
  )
  .superRefine((text, context) => {
    const found = Object.entries(FAULTS).find(([, [signs]]) => signs.test(text));
    if (!found) return;
    const [fault, [, message]] = found;
    context.addIssue({ code: 'custom', message, params: { fault } });
  });
