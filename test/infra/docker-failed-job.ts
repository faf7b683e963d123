// A program of its own, since a failed deploy ends in rejections that nothing handles.
import { sampleConfig } from './docker-config.ts';
import { deployOnMocks } from './docker-mocks.ts';

const errors = new Set();
process.on('unhandledRejection', (error: Error) => errors.add(error.message));

const { containers } = await deployOnMocks(sampleConfig(), {
  exits: { migrator: { exitCode: 1, containerLogs: 'first line\ncannot migrate\n' } },
});
process.once('beforeExit', () => {
  console.log(JSON.stringify({ errors: [...errors], touched: containers().map((c) => c.name) }));
});
