import { hash } from 'node:crypto';
import type { CanaryLink } from '../../domain/canary/canary-link.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import { mintSecret } from '../../platform/secrets.ts';
import type { Answer, Site } from '../site.ts';

export const WALK_STEPS = ['issue', 'page', 'claim', 'download', 'hash', 'second_claim'] as const;
type Step = (typeof WALK_STEPS)[number];

/** `ok`, or the step that failed. */
export type Walk = { result: 'ok' } | { result: Step; error: unknown };

function expect(status: number, answer: Answer): Answer {
  if (answer.status === status) return answer;
  throw new OperatorError(`The answer was ${answer.status}, not ${status}.`);
}

/** Does what a client does with a link, and then what a thief would. */
export async function walkLink(
  site: Site,
  issue: () => Promise<CanaryLink>,
  signal?: AbortSignal,
): Promise<Walk> {
  let step: Step = 'issue';
  try {
    const { token, sha256 } = await issue();
    const path = `/d/${token}`;

    step = 'page';
    const page = expect(200, await site(path, { signal }));
    const nonce = /name="nonce" value="(\w+)"/.exec(page.body.toString())?.[1];
    if (!nonce) throw new OperatorError('The page has no form.');

    step = 'claim';
    const { location } = expect(303, await site(path, { form: { nonce }, signal }));
    if (!location?.startsWith('/f/')) throw new OperatorError('The claim leads elsewhere.');

    step = 'download';
    const { body } = expect(200, await site(location, { signal }));

    step = 'hash';
    if (hash('sha256', body) !== sha256) throw new OperatorError('Other bytes came.');

    step = 'second_claim';
    expect(410, await site(path, { form: { nonce: mintSecret() }, signal }));
    return { result: 'ok' };
  } catch (error) {
    return { result: step, error };
  }
}
