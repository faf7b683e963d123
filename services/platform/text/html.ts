import escapeHtml from 'escape-html';

/** Markup that is safe to place in a page. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (content === false || content === null || content === undefined) return '';
  return typeof content === 'object' ? content.map(render).join('') : escapeHtml(String(content));
}

/** A template in which every value stays text, unless it is itself `Html`. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.reduce((markup, part, index) => markup + render(values[index - 1]) + part));
}
