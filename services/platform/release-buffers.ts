/**
 * Frees buffers now and leaves them empty. V8 would let tens of megabytes of them pile up first.
 * Call it only when nothing reads them any more: for a socket, in the callback of their write. A
 * view of part of a larger allocation is left to the collector, since the rest may be in use.
 */
export function releaseBuffers(buffers: Iterable<Uint8Array>): void {
  for (const { buffer, byteLength } of buffers) {
    if (byteLength > 0 && byteLength === buffer.byteLength && buffer instanceof ArrayBuffer) {
      buffer.transfer(0);
    }
  }
}

/**
 * Passes a stream on and frees each piece when the next is asked for. Only for pieces that nobody
 * else holds, such as a request's body, and a consumer that keeps none, such as the document store.
 */
export async function* releaseAsConsumed<T extends Uint8Array>(
  pieces: AsyncIterable<T>,
): AsyncGenerator<T> {
  for await (const piece of pieces) {
    yield piece;
    releaseBuffers([piece]);
  }
}
