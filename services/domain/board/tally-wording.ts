import type { Language, Translated } from '../../platform/text/language.ts';
import type { SendingTally } from './sending-tally.ts';

const RUSSIAN_PLURALS = new Intl.PluralRules('ru');

const en = {
  of: (collected: number, documents: number) => `${collected} of ${documents}`,
  answered: (count: string) => `${count} answered`,
  reminded: (times: number) => `reminded ${['once', 'twice'][times - 1] ?? `${times} times`}`,
  andMore: (name: string, count: number) => `${name} and ${count} more`,
  withdrawn: 'nothing to collect',
};

const WORDING: Translated<typeof en> = {
  en,
  ru: {
    of: (collected, documents) => `${collected} из ${documents}`,
    answered: (count) => `есть ответ: ${count}`,
    reminded: (times) =>
      `напомнили ${times} ${RUSSIAN_PLURALS.select(times) === 'few' ? 'раза' : 'раз'}`,
    andMore: (name, count) => `${name} и ещё ${count}`,
    withdrawn: 'забирать нечего',
  },
};

/** As in `5 of 7, reminded twice`. */
export function tallyWords(tally: SendingTally, language: Language): string {
  const { documents, collected, reminders } = tally;
  const words = WORDING[language];
  if (documents === 0) return words.withdrawn;
  const share = words.of(collected, documents);
  const count = tally.due === null ? share : words.answered(share);
  return reminders > 0 ? `${count}, ${words.reminded(reminders)}` : count;
}

/** Its title, or else as in `act.pdf and 6 more`. */
export function sendingName(tally: SendingTally, language: Language): string {
  const { title, firstName, documents } = tally;
  if (title !== null || firstName === null) return title ?? '—';
  return documents > 1 ? WORDING[language].andMore(firstName, documents - 1) : firstName;
}
