import type { IncomingHttpHeaders } from 'node:http';
import { parse } from 'range-parser';
import type { ByteRange } from '../domain/links/rules/byte-ranges.ts';
import { lists } from './proofs.ts';

export type RequestedRange = { status: 200 | 206; range: ByteRange } | { status: 412 | 416 };

/** As HTTP allows, a Range that is malformed or has several parts gets the whole file. */
export function requestedRange(
  headers: IncomingHttpHeaders,
  sizeBytes: number,
  etag: string,
): RequestedRange {
  const { range: header, 'if-match': ifMatch, 'if-range': ifRange } = headers;
  if (ifMatch !== undefined && ifMatch !== '*' && !lists(ifMatch, etag)) return { status: 412 };

  const whole: RequestedRange = { status: 200, range: [0, sizeBytes] };
  if (header === undefined || (ifRange !== undefined && !lists(ifRange, etag))) return whole;
  const { type, code, ranges } = parse(sizeBytes, header);
  const isMalformed = (code & 1) !== 0;
  if (type !== 'bytes' || isMalformed || ranges.length > 1) return whole;
  const [only] = ranges;
  return only ? { status: 206, range: [only.start, only.end + 1] } : { status: 416 };
}
