import { html, type Html } from '../../../platform/text/html.ts';

/** Two clients may share a name, so the code always stands beside it. */
export const clientLabel = (name: string | null | undefined, code: string): Html =>
  html`${name} <span class="soft">${code}</span>`;
