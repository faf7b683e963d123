import type { Checkpoint } from '../../../domain/proofs/checkpoint.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import type { Reader } from '../page.ts';
import { card, facts, notice } from '../parts.ts';
import { RECORD_WORDING } from './wording.ts';

/** Every member of the checkpoint, so that its signature can be checked from the paper alone. */
export function sealCard(
  { language }: Reader,
  { checkpoint, isAltered }: { checkpoint: Checkpoint | null; isAltered: boolean },
): Html {
  const { seal: words } = RECORD_WORDING[language];
  if (isAltered) return card(words.title, notice('warn', words.altered));
  if (!checkpoint) return card(words.title, html`<p class="soft">${words.notYet}</p>`);
  const { branch, size, lastEvent, at, root, key, signature } = checkpoint;
  return card(words.title, [
    facts([
      [words.checkpoint, html`${words.covers(size, lastEvent, branch)} · <code>${at}</code>`],
      [words.root, html`<code>${root}</code>`],
      [words.key, html`<code>${key}</code>`],
      [words.signature, html`<code>${signature}</code>`],
    ]),
    html`<p class="soft">${words.meaning}</p>`,
  ]);
}

export function proofButton({ language }: Reader, path: string): Html {
  return html`<a class="button secondary" href="${path}">${RECORD_WORDING[language].saveProof}</a>`;
}
