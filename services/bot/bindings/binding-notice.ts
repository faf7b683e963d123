import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { may, memberOfAccount } from '../../domain/access/principal.ts';
import { readBindingNews, type BindingNews } from '../../domain/notices/binding-news.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { listing } from '../listing.ts';
import { verbatim } from '../message.ts';
import type { NoticeHandler, Voice } from '../notices/handler.ts';
import type { AnyAccount, Reader } from '../reader.ts';
import { shorten } from '../user-text.ts';
import { BINDING_WORDING } from './wording.ts';

type Words = (typeof BINDING_WORDING)['en'];

const MAX_NAME_LENGTH = 80;

const named = (name: string): FormattedString => verbatim(shorten(name, MAX_NAME_LENGTH));

/** Anybody can call themselves anything, so the name stands apart from what Telegram vouches for. */
function describe(words: Words, news: BindingNews): FormattedString {
  const { change, name, username, email, invitedAs, phone } = news;
  const lines = [
    fmt`${words.client}: ${named(news.clientName)} (${verbatim(news.clientCode)})`,
    fmt`${words.change[change]}: ${named(name || '—')}`,
    email
      ? fmt`E-mail: ${verbatim(email)}`
      : `Telegram: ${username ? `@${username}, ` : ''}id ${news.account}`,
  ];
  if (invitedAs) lines.push(fmt`${words.invitedAs}: ${named(invitedAs)}`);
  if (change === 'bound') {
    if (!email) lines.push(phone ? `${words.proved}: ${phone}` : words.unproved);
    if (!news.isBoundNow) lines.push(words.goneSince);
  }
  return FormattedString.join(lines, '\n');
}

function heading(words: Words, news: readonly BindingNews[]): string {
  if (news.length === 1) return words.one[news[0]!.change];
  return [...Map.groupBy(news, ({ change }) => change)]
    .map(([change, { length }]) => `${words.many[change]}: ${length}`)
    .join('. ');
}

const isUnproved = ({ change, phone, email }: BindingNews): boolean =>
  change === 'bound' && !phone && !email;

/** Tells a member of the accounts that have come to their clients, or left them. */
export function bindingNotice<To extends Reader<AnyAccount>, Message>(
  parts: { database: Database; policy: NoticesPolicy },
  voice: Voice<To, Message>,
): NoticeHandler<To, Message> {
  const { database, policy } = parts;
  return {
    folding: policy,
    forStaff: true,
    async word(reader, notices) {
      const member = await memberOfAccount(database, reader.account.id);
      if (!member) return undefined;
      const news = await readBindingNews(database, member, notices);
      if (news.length === 0) return undefined;

      const words = reader.words(BINDING_WORDING);
      // A long list is cut, and a stranger can only be among those who proved no phone.
      const sorted = news.toSorted((a, b) => Number(isUnproved(b)) - Number(isUnproved(a)));
      const paragraphs = [
        FormattedString.bold(heading(words, news)),
        ...listing(sorted, (each) => describe(words, each), words.more),
      ];
      if (news.some(({ change }) => change === 'bound')) {
        paragraphs.push(
          may(member, 'invite')
            ? `${words.wrongPerson}: ${voice.consoleAt}`
            : words.wrongPersonForViewer,
        );
      }
      if (news.some(({ change }) => change === 'left')) paragraphs.push(words.afterLeaving);
      const told = new Set(news.map(({ noticeId }) => noticeId));
      return {
        message: voice.toStaff(paragraphs),
        covers: notices.filter(({ id }) => told.has(id)),
      };
    },
  };
}
