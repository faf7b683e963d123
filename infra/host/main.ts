import { createOutput } from '../../services/platform/terminal/output.ts';
import { bootstrap } from './bootstrap.ts';
import { parseOptions } from './options.ts';
import { thisHost } from './this-host.ts';

try {
  const options = parseOptions(process.argv.slice(2), process.env);
  await bootstrap(thisHost(process.env), options);
} catch (error) {
  await createOutput(() => false).failure(error);
  process.exitCode = 1;
}
