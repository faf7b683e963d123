import type { Aim } from './aim.ts';
import type { Caller } from './callers.ts';
import type { Table } from './table.ts';

/** Makes a valid request, and whatever it needs. A request is plain data. */
export type Case<Request> = (aim: Aim, caller: Caller) => Request | Promise<Request>;

export interface Result {
  /** In the table's words. */
  outcome: string;
  /** All that the caller got to see. */
  text: string;
}

/** One way into the product: the API, the console, the bot or the CLI. */
export interface Surface<Request = any> {
  /** A row is named for what the product offers. What follows a comma tells variants apart. */
  table: Table;
  /** By the product's own account. */
  offered: string[];
  /** The columns that are not staff. */
  outsiders: Caller[];
  /** By row. */
  cases: Record<string, Case<Request>>;
  /** Reads with a search, a filter or a cursor. */
  probes(aim: Aim): Request[];
  /** Further requests that are only ever aimed at somebody else's things. */
  crossings(aim: Aim, caller: Caller): Request[] | Promise<Request[]>;
  /** The rows that change nothing. */
  isRead(row: string): boolean;
  isRefusal(outcome: string): boolean;
  perform(caller: Caller, request: Request): Promise<Result>;
}

export const offeredBy = (row: string) => row.split(', ')[0];
