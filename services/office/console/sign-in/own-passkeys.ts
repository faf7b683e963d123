import { z } from 'zod';
import { permitFor } from '../../../domain/access/principal.ts';
import { additionOptions, addPasskey, MAX_PASSKEYS } from '../../../domain/passkeys/ceremonies.ts';
import { displayName } from '../../../domain/plain-name.ts';
import type { SignedIn } from '../../../domain/sessions/sessions.ts';
import type { Requester } from '../../../platform/http/requester.ts';
import type { OfficeParts } from '../../operation.ts';
import { Problem } from '../../problems.ts';
import { parse } from '../../read-call.ts';

/** Adding a passkey needs a browser and the member's own session, so the API has no call for it. */
export interface OwnPasskeys {
  options(): Promise<object>;
  add(name: string, form: URLSearchParams): Promise<void>;
}

/** The device's answer, as `passkeys.js` posts it. Undefined if it is no JSON. */
export function passkeyAnswer(form: URLSearchParams): unknown {
  try {
    return JSON.parse(form.get('answer') ?? '');
  } catch {
    return undefined;
  }
}

export function ownPasskeys(
  parts: OfficeParts,
  { secret, member, requester }: { secret: string; member: SignedIn; requester: Requester },
): OwnPasskeys {
  return {
    options: () => additionOptions(parts, member, parts.office.name),
    async add(name, form) {
      const outcome = await addPasskey(parts, permitFor(member, 'read', requester), {
        ...parse(z.object({ name: displayName }), { name }, 'invalid-request'),
        staffId: member.id,
        sessionSecret: secret,
        answer: passkeyAnswer(form),
      });
      if (outcome === 'refused')
        throw new Problem('passkey-refused', 'The passkey was not proved.');
      if (outcome === 'too-many') {
        throw new Problem('too-many-passkeys', `A member may have ${MAX_PASSKEYS} passkeys.`);
      }
    },
  };
}
