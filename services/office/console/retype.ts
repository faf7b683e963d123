import escapeHtml from 'escape-html';
import { Html } from '../../platform/text/html.ts';

// The markup is the console's own, in which text is escaped, so a tag ends at its first `>`.
const CONTROL = /<input [^>]*>|<(select|textarea) [^>]*>.*?<\/\1>/gs;
/** A hidden field, such as the form's token, is the page's to fill. A secret is never sent back. */
const NOT_TYPED = ['hidden', 'password', 'file'];

const attribute = (control: string, name: string): string | undefined =>
  new RegExp(`^<[^>]* ${name}="([^"]*)"`).exec(control)?.[1];

function typedName(control: string): string | undefined {
  return NOT_TYPED.includes(attribute(control, 'type') ?? '')
    ? undefined
    : attribute(control, 'name');
}

/** Whether any of the values was typed into one of these fields. */
export function hasFieldOf(fields: Html, typed: URLSearchParams): boolean {
  return fields.markup.matchAll(CONTROL).some(([control]) => typed.has(typedName(control) ?? '\0'));
}

/** A form's fields with the values that were sent from it. Fields of one name take theirs in turn. */
export function retype(fields: Html, typed: URLSearchParams): Html {
  const sent = new Map<string, string[]>();
  for (const name of new Set(
    fields.markup.match(CONTROL)?.flatMap((each) => typedName(each) ?? []),
  )) {
    sent.set(name, typed.getAll(name).map(escapeHtml));
  }
  const ticked = new Map([...sent].map(([name, values]) => [name, new Set(values)]));

  function fill(control: string, element: string | undefined): string {
    const name = typedName(control);
    if (name === undefined) return control;
    if (['checkbox', 'radio'].includes(attribute(control, 'type') ?? '')) {
      const isTicked = ticked.get(name)!.has(attribute(control, 'value') ?? 'on');
      return control.replace(/( checked)?>$/, isTicked ? ' checked>' : '>');
    }
    const value = sent.get(name)!.shift();
    if (value === undefined) return control;
    if (element === 'select') {
      return control.replaceAll(
        /(<option value="([^"]*)")( selected)?/g,
        (_, start: string, own: string) => (own === value ? `${start} selected` : start),
      );
    }
    return element === 'textarea'
      ? control.replace(/>.*</s, () => `>${value}<`)
      : control.replace(/ value="[^"]*"/, () => ` value="${value}"`);
  }
  return new Html(fields.markup.replace(CONTROL, fill));
}
