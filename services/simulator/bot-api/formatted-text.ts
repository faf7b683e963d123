import type { Message, MessageEntity } from 'grammy/types';
import { z } from 'zod';
import { check } from '../request-body.ts';
import { findEntities } from '../telegram/find-entities.ts';
import { Refusal } from '../telegram/refusal.ts';
import type { Parameters } from './parameters.ts';
import { parseHtml, type FormattedText } from './parse-html.ts';

const MAX_TEXT_LENGTH = 4_096;
const MAX_CAPTION_LENGTH = 1_024;
const MAX_WRITTEN_BYTES = 1 << 15;

/** Telegram ignores these when a bot names them, and finds them in the text by itself. */
const FOUND = ['mention', 'hashtag', 'cashtag', 'bot_command', 'url', 'email', 'phone_number'];
const STYLES = ['bold', 'italic', 'underline', 'strikethrough', 'spoiler', 'code', 'pre'];
const OTHERS = ['blockquote', 'expandable_blockquote', 'text_mention', 'custom_emoji', 'date_time'];

const span = { offset: z.int().min(0), length: z.int().min(0) };
const entityList = z.array(
  z.discriminatedUnion(
    'type',
    [
      z.object({ type: z.literal('text_link'), ...span, url: z.string() }),
      z.looseObject({ type: z.enum([...FOUND, ...STYLES, ...OTHERS]), ...span }),
    ],
    { error: 'Unsupported type specified' },
  ),
);

function readEntities(text: string, written: unknown): MessageEntity[] {
  const entities = check(entityList, written ?? [], "can't parse MessageEntity: ");
  for (const { offset, length } of entities) {
    const refuse = (fault: string): Refusal =>
      Refusal.badRequest(`entity beginning at UTF-16 offset ${offset} ${fault}`);
    if (offset + length > text.length) throw refuse('ends after the end of the text');
    if (!text.slice(offset, offset + length).isWellFormed()) {
      throw refuse('begins or ends in a middle of a UTF-16 symbol');
    }
  }
  return entities.filter(({ type }) => !FOUND.includes(type)) as MessageEntity[];
}

function parse(text: string, mode: string, entities: unknown): FormattedText {
  if (!text.isWellFormed()) throw Refusal.badRequest('text must be encoded in UTF-8');
  if (Buffer.byteLength(text) > MAX_WRITTEN_BYTES) throw Refusal.badRequest('text is too long');
  if (mode === '' || mode === 'none') return { text, entities: readEntities(text, entities) };
  if (mode === 'html') return parseHtml(text);
  throw Refusal.badRequest(
    mode.startsWith('markdown')
      ? 'the simulator does not read Markdown; use HTML or entities'
      : 'unsupported parse_mode',
  );
}

/** Cuts the space around a text, and marks its links and commands outside code and other links. */
function finish(formatted: FormattedText): FormattedText {
  const text = formatted.text.trim();
  const shift = formatted.text.length - formatted.text.trimStart().length;
  const given = formatted.entities.flatMap((entity) => {
    const offset = Math.max(0, entity.offset - shift);
    const length = Math.min(text.length, entity.offset + entity.length - shift) - offset;
    return length > 0 ? { ...entity, offset, length } : [];
  });
  const opaque = given.filter(({ type }) => ['code', 'pre', 'text_link'].includes(type));
  const found = findEntities(text).filter(({ offset, length }) =>
    opaque.every((e) => offset >= e.offset + e.length || e.offset >= offset + length),
  );
  const entities = [...given, ...found].sort((a, b) => a.offset - b.offset || b.length - a.length);
  return { text, entities };
}

function readFormatted(parameters: Parameters, text: string, entities: string): FormattedText {
  const mode = parameters.text('parse_mode').toLowerCase();
  return finish(parse(parameters.text(text), mode, parameters.json(entities, 'entities')));
}

/** A message's text as Telegram keeps it: plain, with entities, whatever `parse_mode` was. */
export function readText(parameters: Parameters, tooLong: string): Partial<Message> {
  const { text, entities } = readFormatted(parameters, 'text', 'entities');
  if (text === '') throw Refusal.badRequest('message text is empty');
  if (text.length > MAX_TEXT_LENGTH && [...text].length > MAX_TEXT_LENGTH) {
    throw Refusal.badRequest(tooLong);
  }
  const preview = parameters.json('link_preview_options', 'link preview options');
  return {
    text,
    entities: entities.length > 0 ? entities : undefined,
    link_preview_options: preview as Message['link_preview_options'],
  };
}

export function readCaption(parameters: Parameters): Partial<Message> {
  const { text, entities } = readFormatted(parameters, 'caption', 'caption_entities');
  if ([...text].length > MAX_CAPTION_LENGTH) {
    throw Refusal.badRequest('message caption is too long');
  }
  return {
    caption: text || undefined,
    caption_entities: entities.length > 0 ? entities : undefined,
  };
}
