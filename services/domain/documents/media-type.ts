import { extname } from 'node:path';
import { lookup } from 'mime-types';

export const mediaTypeOf = (name: string): string =>
  lookup(extname(name)) || 'application/octet-stream';
