// The contract's tests once more, with a bundle behind every link.
import { globSync } from 'node:fs';
import t from 'tap';

t.setTimeout(3_600_000);
t.jobs = 2;
for (const file of globSync('*.test.ts', { cwd: import.meta.dirname })) {
  const options = { env: { ...process.env, AS_BUNDLES: '1' }, timeout: 1_800_000 };
  void t.spawn(process.execPath, [`${import.meta.dirname}/${file}`], options, file);
}
