import { ANOTHER_NETWORK } from '../../support/visitor.ts';
import type { Account } from './account.ts';
import type { Dice } from './dice.ts';
import { claimAndFetch, openForm, type Habits, type Wanted } from './download-manager.ts';
import type { Errand, Manner } from './evidence.ts';

export interface SoakDocument extends Wanted {
  /** As in a button: a document's id, or `all:` and a sending's. */
  key: string;
  name: string;
  recalling?: Promise<unknown>;
}

export const PATIENCE_MS = 180_000;
/** Telegram delivers a kept tap by itself, so the client waits long before it taps again. */
const TAP_AGAIN_MS = { kept: 40_000, answered: 1_000 };

export const isDelivered = ({ attempts }: Errand) => attempts.some(({ end }) => end === 'whole');

/** Taps a document, and goes on in its manner until it has the file. Never rejects. */
export async function runErrand(
  account: Account,
  document: SoakDocument,
  manner: Manner,
  dice: Dice,
) {
  const { telegramId } = account.chat;
  const errand: Errand = { telegramId, documentName: document.name, manner, taps: 0, attempts: [] };
  const firstTap = document.key.startsWith('all:') ? document.key : `doc:${document.key}`;
  const signal = AbortSignal.timeout(PATIENCE_MS);

  async function linkOtherThan(dead?: string) {
    // A tap that Telegram delivered twice may have brought a newer link already.
    if (dead) await account.look();
    for (let tapAt = 0; account.linkTo(document.key) === dead;) {
      signal.throwIfAborted();
      if (performance.now() < tapAt) {
        await account.look();
      } else {
        const kept = await account.tap(errand.taps++ === 0 ? firstTap : `new:${document.key}`);
        tapAt = performance.now() + (kept ? TAP_AGAIN_MS.kept : TAP_AGAIN_MS.answered);
      }
    }
    return account.linkTo(document.key);
  }

  async function attempt(url: string, habits: Omit<Habits, 'signal'> = {}) {
    const nonce = await openForm(url, { signal, ...habits });
    const seen = nonce && (await claimAndFetch(url, nonce, document, { signal, ...habits }));
    if (seen) errand.attempts.push(seen);
  }

  const aPart = () => ({
    stopAtBytes: Math.floor((dice.fraction() * document.file.sizeBytes) / 4),
  });
  const ways: Record<Manner, (url: string) => Promise<unknown>> = {
    resumes: attempt,
    async 'gives-up'(url) {
      if (errand.attempts.length === 0) {
        for (let times = dice.between(1, 2); times > 0; times--) await attempt(url, aPart());
      }
      await attempt(url);
    },
    // The loser keeps claiming, and so takes the link whenever a fault sets it free.
    races: (url) => Promise.all([attempt(url), attempt(url, { from: ANOTHER_NETWORK })]),
    // The first download comes back to life once the second has begun, and tries to finish too.
    async 'goes-silent'(url) {
      let second: Promise<unknown> | undefined;
      const silence = () =>
        new Promise((begun) => {
          second = attempt(url, { onFirstByte: () => begun(null) });
          second.then(begun, begun);
        });
      await attempt(url, { silence });
      await second;
    },
    leaves: (url) => attempt(url, dice.fraction() < 0.5 ? { stopAtBytes: 0 } : aPart()),
  };

  try {
    let url: string | undefined;
    do await ways[manner]((url = await linkOtherThan(url)));
    while (manner !== 'leaves' && !isDelivered(errand));
  } catch (error) {
    errand.failure = error.message;
  }
  return errand;
}
