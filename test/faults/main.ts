import { randomInt } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { CHECKS } from './soak/checks.ts';
import type { Plan } from './soak/evidence.ts';
import { counts, recoveries } from './soak/figures.ts';
import { soak } from './soak/soak.ts';

const RECOVERY_LIMIT_MS = 20_000;
const BREACHES_SHOWN = 10;

function wholeNumber(text: string) {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Expected a number from 1 up.');
  return Number(text);
}

const plan = new Command('npm run soak --')
  .description('Delivers documents under faults, and compares what arrived with the journal.')
  .option('--seed <number>', 'decides the faults and the clients', wholeNumber, randomInt(1, 1e6))
  .option('--deliveries <number>', 'at least so many', wholeNumber, 10_000)
  .option('--faults <number>', 'at least so many', wholeNumber, 100)
  .parse()
  .opts<Plan>();

const dir = await mkdtemp(join(tmpdir(), 'talon-soak-'));
console.log(`Seed ${plan.seed}. The logs and the evidence go to ${dir}, and stay if it fails.`);
const evidence = await soak(plan, dir);
console.table(counts(evidence));
console.table(recoveries(evidence));

for (const [promise, check] of Object.entries(CHECKS)) {
  const breaches = check(evidence, RECOVERY_LIMIT_MS);
  console.log(
    breaches.length === 0 ? `ok      ${promise}` : `FAILED  ${promise}: ${breaches.length}`,
  );
  for (const breach of breaches.slice(0, BREACHES_SHOWN)) console.log(`          ${breach}`);
  if (breaches.length > 0) process.exitCode = 1;
}
if (!process.exitCode) await rm(dir, { recursive: true });
