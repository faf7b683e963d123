import t from 'tap';
import { releaseAsConsumed, releaseBuffers } from '../../services/platform/release-buffers.ts';

t.test('whole buffers are freed, even twice, and shared ones are left alone', async (t) => {
  const whole = Buffer.alloc(10_000);
  const shared = Buffer.alloc(10_000);
  const pooled = Buffer.from('pooled');
  releaseBuffers([whole, whole, shared.subarray(1), pooled]);
  t.same([whole.length, shared.length, pooled.toString()], [0, 10_000, 'pooled']);
});

t.test('a piece lasts until the next is asked for', async (t) => {
  const pieces = [Buffer.alloc(1), Buffer.alloc(2)];
  const lengths = () => pieces.map((piece) => piece.length);
  const stream = releaseAsConsumed(ReadableStream.from(pieces));
  await stream.next();
  t.same(lengths(), [1, 2]);
  await stream.next();
  t.same(lengths(), [0, 2]);
  await stream.next();
  t.same(lengths(), [0, 0]);
});
