/** Lines of nginx configuration. A false one is left out. */
export type Directives = (string | false | undefined | Directives)[];

export function lines(directives: Directives): string {
  return directives
    .filter((directive) => directive !== false && directive !== undefined)
    .map((directive) => (typeof directive === 'string' ? directive : lines(directive)))
    .filter((text) => text !== '')
    .join('\n');
}

export function block(head: string, directives: Directives): string {
  return `${head} {\n${lines(directives).replace(/^/gm, '  ')}\n}`;
}
