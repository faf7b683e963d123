import { availableParallelism, loadavg } from 'node:os';
import { Argument, program } from 'commander';
import { consolePages } from './measurements/console.ts';
import { deliveries } from './measurements/deliveries.ts';
import { download } from './measurements/download.ts';
import { media, MEDIA_STACK } from './measurements/media.ts';
import { slowDownloads } from './measurements/slow-downloads.ts';
import { tap } from './measurements/tap.ts';
import { upload } from './measurements/upload.ts';
import { uploads, UPLOADS_STACK } from './measurements/uploads.ts';
import { format, type Report } from './report.ts';
import { setUpRig } from './rig.ts';

const MEASUREMENTS = {
  deliveries,
  download,
  upload,
  uploads,
  slow: slowDownloads,
  tap,
  console: consolePages,
  media,
};
const SIGNALS = ['SIGINT', 'SIGTERM'];
const STACKS = { media: MEDIA_STACK, uploads: UPLOADS_STACK };

program
  .name('npm run bench --')
  .addArgument(new Argument('[name...]', 'what to measure').choices(Object.keys(MEASUREMENTS)))
  .option('--quick', 'small sizes, to try the benchmark itself')
  .parse();
if (availableParallelism() < 2) {
  program.error('The benchmark needs two cores: one for the server and one for the client.');
}

const reports: Report[] = [];
for (const name of program.args.length > 0 ? program.args : Object.keys(MEASUREMENTS)) {
  console.error(`Measuring ${name}, at a load average of ${loadavg()[0].toFixed(1)}…`);
  // A stack each, so that no measurement inherits another's grown heaps or background work.
  await using held = new AsyncDisposableStack();
  const interrupted = () => held.disposeAsync().finally(() => process.exit(130));
  for (const signal of SIGNALS) process.once(signal, interrupted);
  const rig = await setUpRig(held, Boolean(program.opts().quick), STACKS[name]);
  reports.push(await MEASUREMENTS[name](rig));
  for (const signal of SIGNALS) process.off(signal, interrupted);
}
console.log(`\n${format(reports)}\n\nLoad average at the end: ${loadavg()[0].toFixed(1)}`);
