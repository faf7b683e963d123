import t from 'tap';
import { packagePath } from '../../services/platform/package-path.ts';
import { runOnSmallDisk } from '../faults/soak/small-disk.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';

t.setTimeout(600_000);

await t.test('backups keep to the room that a small disk has', async (t) => {
  const dir = await temporaryDir(heldBy(t));
  const checks = [process.execPath, packagePath('test/keeper/on-small-disk.ts'), dir];
  await t.resolves(runOnSmallDisk(dir, 200 << 20, checks));
});
