const SCHED_SETATTR: Partial<Record<NodeJS.Architecture, number>> = { x64: 314, arm64: 274 };
const SCHED_BATCH = 3;
const SLICE_NS = 100_000_000;

/**
 * Words to put before a command so that it gives up the processor the moment a service wakes.
 *
 * However nice a program is, Linux lets it finish its time slice, which adds milliseconds to each
 * step of a request on one core. From 6.12 on, a waking task with a shorter slice cuts in, so the
 * program asks for the longest. Older kernels ignore that. Debian 12's `chrt` cannot ask; Perl can.
 */
export function inLongSlices(): string[] {
  const call = SCHED_SETATTR[process.arch];
  if (call === undefined) return [];
  const attributes = `pack("LLQlLQQQ", 48, ${SCHED_BATCH}, 0, getpriority(0, 0), 0, ${SLICE_NS}, 0, 0)`;
  return [
    'perl',
    '-e',
    `syscall(${call}, 0, my $a = ${attributes}, 0); exec { $ARGV[0] } @ARGV; exit 127`,
    '--',
  ];
}
