import type { SendingNews } from '../../domain/notices/document-news.ts';
import { REQUEST_WORDING } from '../../domain/requests/item-wording.ts';
import { createNoticeLink } from '../../domain/web-inbox/notice-links.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { INBOX_WORDING } from '../inbox/wording.ts';
import type { Voice } from '../notices/handler.ts';
import { NOTICE_WORDING } from '../notices/wording.ts';
import { ASKING_WORDING } from '../requests/wording.ts';
import type { Letter, Paragraph } from './letter.ts';
import type { MailReader } from './mail-carrier.ts';
import { MAIL_WORDING } from './wording.ts';

const MAX_SENDINGS = 100;
const MAX_DOCUMENTS = 20;

const joined = (...parts: (string | null | false)[]): string => parts.filter(Boolean).join(' · ');

function describe(
  { words: wordsOf }: MailReader,
  sending: SendingNews,
  nameClient: boolean,
): Paragraph {
  const words = wordsOf(MAIL_WORDING);
  const { title, note, clientName, documents } = sending;
  const heading = joined(nameClient && clientName, title);
  if (documents[0]?.name === null) return { heading, text: words.count(documents.length) };
  const list = documents
    .slice(0, MAX_DOCUMENTS)
    .map(({ name, corrected }) => joined(name, corrected && words.corrected));
  if (list.length < documents.length) list.push(words.more(documents.length - list.length));
  return { heading, text: note, list };
}

/** A mail to a client holds no file and no download link. It leads to the web inbox. */
export function mailVoice(database: Database, publicUrl: string): Voice<MailReader, Letter> {
  async function toInbox({
    account,
    words,
  }: MailReader): Promise<Pick<Letter, 'button' | 'remark'>> {
    const url = await createNoticeLink(database, { accountId: account.id, publicUrl });
    const { open, onlyYours } = words(MAIL_WORDING);
    return { button: { label: open, url }, remark: onlyYours };
  }

  return {
    async documents(reader, { sendings, correctionCount, nameClients, namesHidden }, heading) {
      // With neither its names nor its client's, a sending would only repeat the heading's count.
      const paragraphs = (namesHidden && !nameClients ? [] : sendings)
        .slice(0, MAX_SENDINGS)
        .map((each) => describe(reader, each, nameClients));
      const rest = sendings.slice(MAX_SENDINGS).flatMap(({ documents }) => documents).length;
      if (rest > 0 && paragraphs.length > 0)
        paragraphs.push({ text: reader.words(MAIL_WORDING).more(rest) });
      if (correctionCount > 0) {
        paragraphs.push({ text: reader.words(NOTICE_WORDING).corrected(correctionCount) });
      }
      return {
        subject: joined(heading, sendings.length === 1 && sendings[0]!.title),
        paragraphs: [{ text: heading }, ...paragraphs],
        ...(await toInbox(reader)),
      };
    },
    async requests(reader, { requests, namesHidden, nameClients }, heading) {
      const words = reader.words(ASKING_WORDING);
      const paragraphs = requests.map(({ title, note, dueOn, clientName, items }): Paragraph => {
        const due = reader.words(REQUEST_WORDING).due(reader.formats.calendarDate(dueOn));
        const client = nameClients && clientName;
        if (namesHidden)
          return { heading: joined(client), text: `${words.items(items.length)}. ${due}` };
        const list = items.map(({ name, state, reason }) =>
          state === 'returned' ? `${name}: ${reason}` : name,
        );
        return {
          heading: joined(client, title),
          text: [due, note].filter(Boolean).join('\n'),
          list,
        };
      });
      const { button, remark } = await toInbox(reader);
      return {
        subject: joined(heading, requests.length === 1 && !namesHidden && requests[0]!.title),
        paragraphs: [{ text: heading }, ...paragraphs],
        button: { ...button!, label: words.answerByMail },
        remark,
      };
    },

    async recalls(reader, news, { nameClients }) {
      const words = reader.words(NOTICE_WORDING);
      const subject = words.recalled(news.length);
      const list = news.map(({ name, clientName, createdAt, prospect }) =>
        joined(
          name ?? reader.words(INBOX_WORDING).unnamed,
          nameClients && clientName,
          reader.formats.date(createdAt),
          prospect.kind === 'corrected' && words.hasCorrection,
        ),
      );
      const advice = words.doNotUse(news.length);
      return {
        subject,
        paragraphs: [{ text: subject, list }, { text: advice }],
        ...(await toInbox(reader)),
      };
    },
    consoleAt: `${publicUrl}/console`,
    toStaff(paragraphs) {
      const texts = paragraphs.map(String);
      return { subject: texts[0]!, paragraphs: texts.map((text) => ({ text })) };
    },
  };
}
