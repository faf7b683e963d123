import { z } from 'zod';
import { HIDDEN_CHARACTERS, revealHidden } from '../platform/text/hidden-characters.ts';

/** Text with none of these characters, composed the same way whichever system it was typed on. */
export const visibleText = (refused: RegExp): z.ZodString =>
  z
    .string({ error: ({ input }) => (input === undefined ? 'is required' : 'expected one string') })
    .superRefine((text, context) => {
      const hidden = text.match(refused)?.[0];
      if (hidden !== undefined) {
        context.addIssue(`holds the control character ${revealHidden(hidden)}; remove it`);
      } else if (!text.isWellFormed() || text.includes('\ufffd')) {
        context.addIssue('is not valid UTF-8; send it in that encoding');
      }
    })
    .normalize('NFC')
    .trim()
    .min(1, 'is empty');

/** One line of visible text. */
export const plainName = visibleText(HIDDEN_CHARACTERS);

/** The name of a client, a staff member or an API key. */
export const displayName = plainName.max(300, 'is longer than 300 characters');
