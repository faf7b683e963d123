import { z } from 'zod';

/** Control characters, line breaks, and the marks that make `fdp.exe` read as `exe.pdf`. */
export const HIDDEN_CHARACTERS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** One line of visible text, composed the same way whichever system it was typed on. */
export const plainName = z
  .string({ error: ({ input }) => (input === undefined ? 'is required' : 'expected one string') })
  .superRefine((text, context) => {
    const hidden = text.match(HIDDEN_CHARACTERS)?.[0];
    if (hidden !== undefined) {
      const point = hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
      context.addIssue(`holds the control character U+${point}; remove it`);
    } else if (!text.isWellFormed() || text.includes('\ufffd')) {
      context.addIssue('is not valid UTF-8; send it in that encoding');
    }
  })
  .normalize('NFC')
  .trim()
  .min(1, 'is empty');

/** The name of a client, a staff member or an API key. */
export const displayName = plainName.max(300, 'is longer than 300 characters');
