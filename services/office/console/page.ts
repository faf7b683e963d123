import type { Right } from '../../domain/access/roles.ts';
import type { UploadBody } from '../../domain/documents/upload-limits.ts';
import type { SignedIn } from '../../domain/sessions/sessions.ts';
import type { Office } from '../../platform/config/settings.ts';
import type { Formats } from '../../platform/text/formats.ts';
import type { Html } from '../../platform/text/html.ts';
import type { Language } from '../../platform/text/language.ts';
import type { Attachment } from '../attachment.ts';
import type { Problem } from '../problems.ts';
import type { Caller } from './caller.ts';
import type { SessionSecrets } from './secrets/session-secrets.ts';
import type { OwnPasskeys } from './sign-in/own-passkeys.ts';
import type { Words } from './wording.ts';

export const CONSOLE_ROOT = '/console';

/** A path in the console, with every value encoded: at`/clients/${code}?q=${text}`. */
export function at(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return CONSOLE_ROOT + String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}

const IN_CONSOLE = new RegExp(`^${CONSOLE_ROOT}([/?][!-~]*)?$`);

/** A posted address to return to, if it is the console's own. Otherwise the home page. */
export const pageOfConsole = (posted: string | null): string =>
  posted?.match(IN_CONSOLE)?.[0] ?? CONSOLE_ROOT;

/** How pages speak to whoever reads them, signed in or not. */
export interface Reader {
  language: Language;
  /** The phrases that all pages share. A page's own are `WORDING[language]`, beside it. */
  words: Words;
  formats: Formats;
  office: Office;
  publicUrl: string;
  /** Of a file in `assets/`. */
  assetUrl: (name: string) => string;
}

export interface PostedFile {
  /** As the browser gave it. From a chosen folder it is a path, as in `March/007/act.pdf`. */
  name: string;
  body: UploadBody;
}

/** Why a page is being drawn again. */
export interface Refusal {
  problem: Problem;
  /** The path that the form was posted to. Null for a filter. */
  action: string | null;
  typed: URLSearchParams;
}

export const queryOf = ({ searchParams }: URL): Visit['query'] =>
  Object.fromEntries([...searchParams].filter(([, value]) => value.trim() !== ''));

/** One request of a signed-in member. Its role, origin and form token have been checked. */
export interface Visit extends Reader, Caller {
  staff: SignedIn;
  /** The path and query that were asked for. */
  url: URL;
  params: Record<string, string>;
  /** Empty values, as from an unfilled search box, are left out. */
  query: Record<string, string | undefined>;
  /** A POST's fields. Beside files, only the fields that stand before them in the form. */
  form: URLSearchParams;
  /** For a page that `takesFiles`. Each is streamed, so read it before asking for the next. */
  files: AsyncIterable<PostedFile>;
  /** Sent by one of the console's scripts, which gets a refusal as JSON `{ kind, message }`. */
  byScript: boolean;
  formToken: string;
  secrets: SessionSecrets;
  passkeys: OwnPasskeys;
  refusal?: Refusal | undefined;
}

export interface View {
  title: string;
  /** All of `<main>`, with its `<h1>`. */
  content: Html;
  status?: number;
  /** Further scripts and stylesheets, by their file names in `assets/`. */
  assets?: string[];
}

export type Reply =
  View | { redirect: string } | { json: unknown; status?: number } | { download: Attachment };

/** A `Problem` that a handler lets through is shown on the page that it came from: see `keepPage`. */
export interface ConsolePage {
  /** A GET changes nothing. */
  method: 'get' | 'post';
  /** Under `CONSOLE_ROOT`, with parameters as in `/clients/{code}`. */
  path: string;
  right: Right;
  /** Its name in the navigation, which follows the order of `PAGES`. */
  menu?: (language: Language) => string;
  takesFiles?: true;
  handle(visit: Visit): Reply | Promise<Reply>;
}
