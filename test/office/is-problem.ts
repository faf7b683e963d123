import type { Test } from 'tap';
import type { Answer } from '../support/api.ts';

/** The answer is an RFC 9457 document of this kind, and its detail names the cause. */
export function isProblem(t: Test, answer: Answer, status: number, kind: string, detail: RegExp) {
  t.match(
    { status: answer.status, type: answer.headers.get('content-type'), body: answer.body },
    {
      status,
      type: 'application/problem+json',
      body: { type: `urn:talon:problem:${kind}`, title: String, status, detail },
    },
    `${status} ${kind}: ${detail.source}`,
  );
}
