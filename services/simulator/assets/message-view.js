import { element, outsideLink } from './dom.js';

const TAGS = {
  bold: 'strong',
  italic: 'em',
  underline: 'u',
  strikethrough: 's',
  code: 'code',
  pre: 'pre',
  blockquote: 'blockquote',
  expandable_blockquote: 'blockquote',
};

function wrap(entity, covered, children, actions) {
  switch (entity.type) {
    case 'url':
    case 'text_link':
      return outsideLink(entity.url ?? covered, {}, ...children);
    case 'bot_command': {
      const onclick = () => actions.send(covered);
      return element('button', { type: 'button', className: 'command', onclick }, ...children);
    }
    case 'spoiler':
      return element('span', { className: 'spoiler', tabIndex: 0 }, ...children);
    default:
      return element(TAGS[entity.type] ?? 'span', {}, ...children);
  }
}

/** Entities come sorted, outer ones first. One that outruns its parent is cut at the parent's end. */
function formatted({ text = '', entities = [] }, actions) {
  const waiting = [...entities];
  function span(from, to) {
    const nodes = [];
    while (waiting[0]?.offset < to) {
      const entity = waiting.shift();
      const start = Math.max(from, entity.offset);
      const end = Math.min(to, entity.offset + entity.length);
      nodes.push(text.slice(from, start));
      nodes.push(wrap(entity, text.slice(start, end), span(start, end), actions));
      from = end;
    }
    return [...nodes, text.slice(from, to)];
  }
  return span(0, text.length);
}

function key(button, message, actions) {
  if (button.url) return outsideLink(button.url, { className: 'key' }, button.text);
  const node = element('button', { type: 'button', className: 'key' }, button.text);
  node.onclick = async () => {
    node.ariaBusy = 'true';
    await actions.tap(message.message_id, button.callback_data);
    node.ariaBusy = null;
  };
  return node;
}

function attachment({ video, audio, document, contact }) {
  if (contact) {
    const number = contact.phone_number.replace(/^(?=\d)/, '+');
    return element(
      'div',
      { className: 'contact' },
      element('strong', {}, contact.first_name),
      number,
    );
  }
  const address = (file) => `/files/${file.file_id}`;
  const player = (tag, file, more) =>
    element(tag, { src: address(file), controls: true, preload: 'metadata', ...more });
  if (video) {
    const poster = video.thumbnail && { poster: address(video.thumbnail) };
    const size = video.width > 0 && { width: video.width, height: video.height };
    return player('video', video, { ...poster, ...size });
  }
  if (audio) {
    const cover = audio.thumbnail && element('img', { src: address(audio.thumbnail), alt: '' });
    const name = element('span', {}, element('strong', {}, audio.title), audio.performer);
    return element('div', { className: 'track' }, cover, name, player('audio', audio));
  }
  if (!document) return undefined;
  const link = { className: 'file', href: address(document), download: document.file_name };
  return element('a', link, document.file_name);
}

export function messageView(message, { words, language, actions }) {
  const own = !message.from.is_bot;
  const clock = new Date(message.date * 1000).toLocaleTimeString(language, { timeStyle: 'short' });
  const rows = (message.reply_markup?.inline_keyboard ?? []).map((row) =>
    element('div', { className: 'keys' }, ...row.map((button) => key(button, message, actions))),
  );
  return element(
    'article',
    { className: own ? 'own' : '', ariaLabel: own ? words.you : words.bot },
    element(
      'div',
      { className: 'bubble' },
      attachment(message),
      ...formatted(
        { text: message.caption, entities: message.caption_entities, ...message },
        actions,
      ),
      element('time', {}, message.edit_date ? `${words.edited} ${clock}` : clock),
    ),
    ...rows,
  );
}
