import type { Counter } from 'prom-client';
import type { Uploads } from '../domain/uploads/uploads.ts';
import type { InboxAccount, Opening } from '../domain/web-inbox/sessions.ts';
import type { Database } from '../platform/postgres/database.ts';
import type { Formats } from '../platform/text/formats.ts';
import type { Html } from '../platform/text/html.ts';
import type { Language, Translated } from '../platform/text/language.ts';
import type { InboxSettings } from './settings.ts';

export interface Session {
  secret: string;
  formToken: string;
  account: InboxAccount;
}

/** One request, and all that a page needs to answer it. */
export interface Visit {
  settings: InboxSettings;
  database: Database;
  uploads: Uploads;
  linkRequests: Counter<'outcome'>;
  path: string;
  /** What stood for `*` in the route's path. */
  parameter: string;
  query: URLSearchParams;
  /** Empty unless this is a POST. */
  form: URLSearchParams;
  session: Session | undefined;
  /** The secret by which an e-mail address knows this browser again. */
  browser: string | undefined;
  /** What `startInboxSession` needs to know of this request. */
  opening: Opening;
  language: Language;
  words: <Words>(wording: Translated<Words>) => Words;
  formats: Formats;
}

export type SignedInVisit = Visit & { session: Session };

export interface Page {
  /** 200 unless given. */
  status?: number;
  /** Preview robots and the browser's history show it, so it names no client or document. */
  title: string;
  content: Html;
  /** It has the script that makes uploads resumable, and works without it too. */
  isScripted?: boolean;
  /** The address at which a GET shows this page in another language, if not the request's own. */
  at?: string;
}

export interface Redirect {
  to: string;
  /** Has the browser post the same form there, instead of opening it. */
  reposts?: true;
  /** The secret of the session that the browser now has. Null signs it out. */
  session?: string | null;
}

export interface JsonFile {
  file: { name: string; text: string };
}

export type Answer = Page | Redirect | JsonFile;

interface Address {
  /** GET answers HEAD too, and changes nothing: robots open links. */
  method: 'GET' | 'POST';
  /** The last segment may be `*`. */
  path: string;
}

/** A POST from another site reaches no route. One that needs a session needs its form token too. */
export type Route = Address &
  (
    | { for: 'anybody'; answer: (visit: Visit) => Answer | Promise<Answer> }
    | { for: 'signed-in'; answer: (visit: SignedInVisit) => Answer | Promise<Answer> }
  );
