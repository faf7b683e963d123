// The bot sends notices on its own schedule, so one can fall within any update's webhook call.
// Nothing in a Bot API call marks a notice. Its first line does.
import { BINDING_WORDING } from '../../services/bot/bindings/wording.ts';
import { INCOMING_WORDING } from '../../services/bot/incoming/wording.ts';
import { LINK_WORDING } from '../../services/bot/links/wording.ts';
import { NOTICE_WORDING } from '../../services/bot/notices/wording.ts';
import { REMINDER_WORDING } from '../../services/bot/reminders/wording.ts';
import { ASKING_WORDING } from '../../services/bot/requests/wording.ts';
import { createFormats } from '../../services/platform/text/formats.ts';
import { LANGUAGES, type Language } from '../../services/platform/text/language.ts';

/** One for each plural form of each language. */
const COUNTS = [1, 2, 5, 21];

function headingsIn(language: Language): string[] {
  const formats = createFormats(language, 'UTC');
  const { one, many } = BINDING_WORDING[language];
  const [bound, left] = [`${many.bound}: 1`, `${many.left}: 1`];
  const { asked, returned, reminder } = ASKING_WORDING[language];
  const { received, notReceived, toStaff } = INCOMING_WORDING[language];
  const { arrived, recalled } = NOTICE_WORDING[language];
  const { waiting, stuck } = REMINDER_WORDING[language];
  return [
    ...[arrived, recalled, waiting, received].flatMap((head) =>
      COUNTS.map((n) => head(n, formats)),
    ),
    ...[one.bound, one.left, bound, left, `${bound}. ${left}`, `${left}. ${bound}`],
    ...[asked, returned, reminder, notReceived, toStaff.heading],
    ...[stuck, LINK_WORDING[language].stuck],
  ];
}

const withoutCounts = (line: string) => line.replaceAll(/\d+/g, '#');
let headings: Set<string> | undefined;

function isNotice({ text = '', edit_date }: any): boolean {
  headings ??= new Set(LANGUAGES.flatMap(headingsIn).map(withoutCounts));
  // A tap draws a receipt anew, and that edit is the tap's answer.
  return edit_date === undefined && headings.has(withoutCounts(text.split('\n')[0]));
}

/**
 * The simulator's outcome of an update, with the bot's answer as its `messages`: what it sent, less
 * notices, or else its edit of the tapped message. Beside a new message an edit may be a late notice.
 */
export function withoutNotices(outcome: any) {
  const messages: any[] = outcome.messages.filter((message) => !isNotice(message));
  return {
    ...outcome,
    messages: messages.length === 0 && outcome.edited ? [outcome.edited] : messages,
  };
}
