/**
 * A test's processes live for seconds, too short to earn back what V8 spends on optimising code and
 * on keeping its heap small. With these it optimises only what is very hot, and collects seldom.
 */
export const SHORT_RUN_FLAGS = [
  '--no-maglev',
  '--invocation-count-for-turbofan=30000',
  '--liftoff-only',
  '--single-threaded-gc',
  '--no-memory-reducer',
  '--no-expose-gc',
  '--initial-old-space-size=128',
  '--max-semi-space-size=16',
];
