/** Bytes alone do not bound what parsing takes: `{}` is two bytes of text and sixty of heap. */
export interface JsonLimits {
  depth: number;
  /** In the whole text, containers included. */
  values: number;
  listItems: number;
  objectMembers: number;
  stringBytes: number;
}

const MAX_NAME_BYTES = 200;
const [QUOTE, BACKSLASH, COMMA, COLON] = Buffer.from('"\\,:');
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('[]{}');

function endOfString(bytes: Uint8Array, start: number): number {
  let at = start + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at;
}

/**
 * Names the first limit that a JSON text passes, without building any of it. Whether the text is
 * well formed is left to the parser.
 */
export function excessInJson(bytes: Uint8Array, limits: JsonLimits): string | undefined {
  const open: { isList: boolean; entries: number }[] = [];
  let values = 1;
  let stringBytes = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      const end = endOfString(bytes, at);
      [stringBytes, at] = [end - at - 1, end];
      if (stringBytes > limits.stringBytes) return `a string of over ${limits.stringBytes} bytes`;
    } else if (byte === COLON) {
      if (stringBytes > MAX_NAME_BYTES) return `a member's name of over ${MAX_NAME_BYTES} bytes`;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      values++;
      open.push({ isList: byte === OPEN_LIST, entries: 1 });
      if (open.length > limits.depth) return `over ${limits.depth} levels of nesting`;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      open.pop();
    } else if (byte === COMMA && open.length > 0) {
      values++;
      const inner = open.at(-1)!;
      const most = inner.isList ? limits.listItems : limits.objectMembers;
      if (++inner.entries > most) {
        return inner.isList ? `a list of over ${most} items` : `an object of over ${most} members`;
      }
    }
    if (values > limits.values) return `over ${limits.values} values`;
  }
  return undefined;
}
