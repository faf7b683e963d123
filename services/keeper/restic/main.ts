import { parseSettings } from '../../platform/config/settings.ts';
import { openRepository } from '../backup/repository.ts';
import { keeperSettings } from '../settings.ts';

// restic itself, aimed at the appliance's repository: for an operator who needs its own words.
const { backup } = parseSettings(keeperSettings, process.env.TALON_SETTINGS);
const repository = await openRepository(backup);
await repository.start(['restic', ...process.argv.slice(2)], { stdio: 'inherit' }).catch(() => {
  process.exitCode = 1;
});
