import { availableParallelism, loadavg } from 'node:os';
import { Argument, program } from 'commander';
import { fillYears } from './fill-years.ts';
import { backup, BACKUP_STACK, backupGrowth } from './measurements/backup.ts';
import { consolePages } from './measurements/console.ts';
import { bundles, deliveries } from './measurements/deliveries.ts';
import { download } from './measurements/download.ts';
import { features } from './measurements/features.ts';
import { largeInboxes } from './measurements/inbox.ts';
import { media, MEDIA_STACK } from './measurements/media.ts';
import { plans } from './measurements/plans.ts';
import { proofs } from './measurements/proofs.ts';
import { slowDownloads } from './measurements/slow-downloads.ts';
import { tap } from './measurements/tap.ts';
import { upload } from './measurements/upload.ts';
import { uploads, UPLOADS_STACK } from './measurements/uploads.ts';
import { format, growth, type Report } from './report.ts';
import { setUpRig, type Rig } from './rig.ts';

/** These run twice: on a database that has been in use, and on one ten times as large. */
const GROWING = { deliveries, bundles, download, upload, uploads, slow: slowDownloads };
const MEASUREMENTS = {
  ...GROWING,
  tap,
  plans,
  console: consolePages,
  inbox: largeInboxes,
  proofs,
  features,
  media,
};
const NAMES = [...Object.keys(MEASUREMENTS), 'backup'];
const SIGNALS = ['SIGINT', 'SIGTERM'];
const SEALING = { keeper: true };
const STACKS = {
  deliveries: SEALING,
  bundles: SEALING,
  proofs: SEALING,
  features: SEALING,
  backup: BACKUP_STACK,
  media: MEDIA_STACK,
  uploads: UPLOADS_STACK,
};

program
  .name('npm run bench --')
  .addArgument(new Argument('[name...]', 'what to measure').choices(NAMES))
  .option('--quick', 'small sizes, to try the benchmark itself')
  .option('--no-growth', 'leave out the runs with ten times the data')
  .option('--gigabytes <n>', 'the size of the backup (default: 10)', Number)
  .option('--files <n>', 'the number of files in it (default: 2,000 for each GB)', Number)
  .parse();
if (availableParallelism() < 2) {
  program.error('The benchmark needs two cores: one for the server and one for the client.');
}
const { quick = false, growth: withGrowth } = program.opts();
const { gigabytes = quick ? 0.1 : 10, files = 2_000 * gigabytes } = program.opts();
if (!(gigabytes > 0 && files >= 10)) program.error('A backup needs a size, and 10 files or more.');

/** On a stack of its own, so that it inherits no other's grown heaps or background work. */
async function measure<R extends Report>(
  name: string,
  work: (rig: Rig) => Promise<R>,
  documents = 0,
) {
  const on = documents > 0 ? ` on ${documents.toLocaleString('en')} documents` : '';
  console.error(`Measuring ${name}${on}, at a load average of ${loadavg()[0].toFixed(1)}…`);
  await using held = new AsyncDisposableStack();
  const interrupted = () => held.disposeAsync().finally(() => process.exit(130));
  for (const signal of SIGNALS) {
    process.once(signal, interrupted);
    held.defer(() => void process.off(signal, interrupted));
  }
  const rig = await setUpRig(held, quick, STACKS[name]);
  if (documents > 0) await fillYears(rig, documents);
  return await work(rig);
}

const documents = quick ? 2_000 : 20_000;
const [smaller, larger, others]: Report[][] = [[], [], []];
for (const name of program.args.length > 0 ? program.args : NAMES) {
  if (name in GROWING) {
    smaller.push(await measure(name, MEASUREMENTS[name], documents));
    if (withGrowth) larger.push(await measure(name, MEASUREMENTS[name], 10 * documents));
  } else if (name === 'backup') {
    const at = (share: number) =>
      measure(name, (rig) => backup(rig, share * gigabytes * 1e9, Math.round(share * files)));
    const tenth = withGrowth && (await at(0.1));
    const whole = await at(1);
    others.push(whole, ...(tenth ? [backupGrowth(tenth, whole)] : []));
  } else {
    others.push(await measure(name, MEASUREMENTS[name]));
  }
}
const table = format([...smaller, growth(smaller, larger), ...others]);
console.log(`\n${table}\n\nLoad average at the end: ${loadavg()[0].toFixed(1)}`);
