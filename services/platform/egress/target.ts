export interface Target {
  /** As the client wrote it, in lower case. An IPv6 address keeps its brackets. */
  host: string;
  port: number;
}

const AUTHORITY = /^([a-z0-9._-]{1,254}|\[[0-9a-f:.]{2,45}\])(?::(\d{1,5}))?$/;

/** Not by `URL`, which would quietly turn `0x7f.1` into an address and drop a user's name. */
export function parseAuthority(text: string, defaultPort?: number): Target | undefined {
  const [, host, written] = AUTHORITY.exec(text.toLowerCase()) ?? [];
  const port = Number(written ?? defaultPort);
  return host !== undefined && port >= 1 && port <= 65_535 ? { host, port } : undefined;
}

export interface PlainTarget extends Target {
  authority: string;
  path: string;
}

/** The target of a request other than CONNECT: a whole `http://` URL. */
export function parsePlainUrl(url: string): PlainTarget | undefined {
  const [, authority = '', rest = ''] = /^http:\/\/([^/?]*)([!-\xff]*)$/i.exec(url) ?? [];
  const target = parseAuthority(authority, 80);
  return target && { ...target, authority, path: rest.startsWith('/') ? rest : `/${rest}` };
}
