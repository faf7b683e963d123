import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { MakeMedia } from './media-cache.ts';

export interface Visit {
  url: URL;
  response: ServerResponse;
  makeMedia: MakeMedia;
}

export type Route = (visit: Visit) => unknown;

/** By exact path. A path that ends in `/` also takes the names directly below it. */
export type Routes = Record<string, Route>;

export function sendText({ response }: Visit, type: string, text: string): void {
  response.writeHead(200, { 'content-type': type }).end(text);
}

export async function sendFile({ response }: Visit, type: string, file: string): Promise<void> {
  const { size } = await stat(file);
  response.writeHead(200, { 'content-type': type, 'content-length': size });
  await pipeline(createReadStream(file), response);
}

/** A whole number from the query, held within bounds. */
export function numberIn({ url }: Visit, name: string, usual: number, most: number): number {
  return Math.min(most, Math.max(1, Math.floor(Number(url.searchParams.get(name)) || usual)));
}
