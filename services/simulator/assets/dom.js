export const byId = (id) => document.getElementById(id);

/** Strings among the children become text nodes, so nothing a bot says is ever markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

/** Opens in a new tab. An address that is not a web page's, such as `javascript:`, stays text. */
export function outsideLink(url, properties, ...children) {
  const parsed = URL.parse(url.includes(':') ? url : `http://${url}`);
  if (!/^https?:$/.test(parsed?.protocol)) return element('span', {}, ...children);
  const opening = { href: parsed.href, target: '_blank', rel: 'noopener noreferrer' };
  return element('a', { ...properties, ...opening }, ...children);
}
