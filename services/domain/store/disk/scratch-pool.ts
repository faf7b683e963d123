/** Runs `work` with a buffer that is its own until it settles. */
export type ScratchPool = <T>(work: (scratch: Buffer) => Promise<T>) => Promise<T>;

/** At most `count` buffers, made when first needed. Further callers wait in order of arrival. */
export function createScratchPool(count: number, sizeBytes: number): ScratchPool {
  const idle: Buffer[] = [];
  const waiting: ((scratch: Buffer) => void)[] = [];
  let made = 0;

  function take(): Buffer | Promise<Buffer> {
    if (idle.length === 0 && made < count) {
      made += 1;
      return Buffer.allocUnsafeSlow(sizeBytes);
    }
    return idle.pop() ?? new Promise((resolve) => waiting.push(resolve));
  }

  return async (work) => {
    const scratch = await take();
    try {
      return await work(scratch);
    } finally {
      const next = waiting.shift();
      if (next) next(scratch);
      else idle.push(scratch);
    }
  };
}
