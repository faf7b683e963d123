import { shellWord } from '../../services/platform/text/shell-word.ts';
import type { Program, Readiness } from '../stack/component.ts';
import { PROGRAMS } from './programs.ts';

/** Checks are 10 s apart, and one that gets no answer takes 5 s more. */
const MISSES_BEFORE_RESTART = 6;
/** For a program that has not answered since its start. */
const MISSES_WHILE_STARTING = 30;
/** In memory, and empty at each start of the container. */
const MISSES_FILE = '/dev/shm/talon-misses';

type Check = Exclude<Readiness, { kind: 'exit' }>;

const line = (command: string[]): string => command.map(shellWord).join(' ');

/** Passes while the program answers at all, even to say that it cannot do its job. */
function aliveCheck(program: Program, check: Check): string {
  if (check.kind === 'http') {
    const url = check.url.replace(/\/readyz$/, '/healthz').replace(/\/ready$/, '/healthy');
    return line(PROGRAMS[program].probe(url));
  }
  // pg_isready exits with 1 during recovery. Without -e, redis-cli takes "LOADING" for an answer.
  if (program === 'postgres') return `{ ${line(check.command)} -t 0 || [ $? = 1 ]; }`;
  return line(check.command.filter((word) => word !== '-e'));
}

/**
 * Docker restarts a container that exits, but only marks one that hangs. So the health check ends
 * a program that has stopped answering, and the restart policy does the rest. A program that only
 * waits for another, such as Postgres, is unhealthy but answers: a restart would not help it.
 */
export function healthCheck(program: Program, check: Check): string[] {
  const ready = line(check.kind === 'http' ? PROGRAMS[program].probe(check.url) : check.command);
  const script = [
    `left=${MISSES_WHILE_STARTING}`,
    `[ ! -s ${MISSES_FILE} ] || read -r left <${MISSES_FILE}`,
    'if [ "$left" -le 0 ]; then',
    "  echo 'The health check gets no answer, and restarts this container.' >/proc/1/fd/2",
    // Process 1 is Docker's init, which exits when its child does.
    '  read -r programs </proc/1/task/1/children',
    '  kill -KILL $programs',
    '  exit 1',
    'fi',
    // Counted beforehand, because Docker kills a check that hangs.
    `echo $((left - 1)) >${MISSES_FILE}`,
    `answered() { echo ${MISSES_BEFORE_RESTART} >${MISSES_FILE}; }`,
    // The subshell outlives a killed check. So on an overloaded host a late answer still counts.
    `(if ${ready} >/dev/null; then answered; exit 0; fi`,
    `${aliveCheck(program, check)} >/dev/null 2>&1 && answered`,
    'exit 1) &',
    'wait $!',
  ];
  return ['CMD', 'sh', '-c', script.join('\n')];
}
