/** A URL's host as sockets take it: `[::1]` is `::1`. */
export const withoutBrackets = (host: string): string => host.replace(/^\[(.*)\]$/, '$1');
