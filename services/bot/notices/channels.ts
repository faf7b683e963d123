// Which notice each channel carries, and who words it.
import type { CarryingChannel } from '../../domain/notices/lease-notices.ts';
import { bindingNotice } from '../bindings/binding-notice.ts';
import { receiptNotice, receiptParts } from '../incoming/receipt.ts';
import { incomingNotice } from '../incoming/staff-notice.ts';
import { linkMessageNotice, reissueLimitNotice } from '../links/notices.ts';
import { invitationLetter, signInLetter } from '../mail/link-letters.ts';
import { mailCarrier, type MailParts } from '../mail/mail-carrier.ts';
import { mailVoice } from '../mail/mail-voice.ts';
import type { AnyAccount, Reader } from '../reader.ts';
import { chasingOf } from '../reminders/chasing.ts';
import { reminderNotice } from '../reminders/reminder-notice.ts';
import { stuckNotice } from '../reminders/stuck-notice.ts';
import { requestNews } from '../requests/request-notice.ts';
import type { BotSettings } from '../settings.ts';
import type { DeliveryParts } from './deliver.ts';
import { sendDue, type Dispatch } from './dispatcher.ts';
import { documentNews } from './document-notice.ts';
import type { NoticeHandlers, Voice } from './handler.ts';
import { recallNotice } from './recall-notice.ts';
import { telegramCarrier, type TelegramParts } from './telegram-carrier.ts';
import { TELEGRAM_VOICE } from './telegram-voice.ts';

type Parts = DeliveryParts & TelegramParts & MailParts & { settings: BotSettings };
type OfOneChannel = 'link-used' | 'link-changed' | 'invitation' | 'sign-in' | 'receipt';

function sharedHandlers<To extends Reader<AnyAccount>, Message>(
  { settings, database }: Parts,
  voice: Voice<To, Message>,
): Omit<NoticeHandlers<To, Message>, OfOneChannel> {
  const chasing = chasingOf(settings, database);
  const policy = settings.policies.notices;
  return {
    document: { folding: policy, word: documentNews({ database, policy }, voice, 'document') },
    reminder: reminderNotice(chasing, documentNews({ database, policy }, voice, 'reminder')),
    request: { folding: policy, word: requestNews({ database, policy }, voice, 'document') },
    'request-reminder': reminderNotice(
      chasing,
      requestNews({ database, policy }, voice, 'reminder'),
    ),
    incoming: incomingNotice({ database, policy }, voice),
    recall: recallNotice({ database, policy }, voice),
    'reissue-limit': reissueLimitNotice(database, policy, voice),
    stuck: stuckNotice(chasing, voice),
    binding: bindingNotice({ database, policy }, voice),
  };
}

export function noticeChannels(parts: Parts): Record<CarryingChannel, Dispatch> {
  const { database } = parts;
  const { publicUrl, policies } = parts.settings;
  const telegram = telegramCarrier(parts, {
    ...sharedHandlers(parts, TELEGRAM_VOICE),
    'link-used': linkMessageNotice(database),
    'link-changed': linkMessageNotice(database),
    receipt: receiptNotice(receiptParts(database, parts.settings), policies.notices),
    invitation: null,
    'sign-in': null,
  });
  const mail = mailCarrier(parts, {
    ...sharedHandlers(parts, mailVoice(database, publicUrl)),
    receipt: null,
    'link-used': null,
    'link-changed': null,
    invitation: invitationLetter(database, publicUrl),
    'sign-in': signInLetter(database, { publicUrl, ttlMs: policies.inbox.signInLinkTtl }),
  });
  return {
    telegram: (kind, stopping) => sendDue(parts, telegram, kind, stopping),
    email: (kind, stopping) => sendDue(parts, mail, kind, stopping),
  };
}
