// The first process of the rig's namespaces. When it ends, the kernel ends every other process in
// them, containers included, and their mounts, interfaces and firewall rules go too.
import { mkdir } from 'node:fs/promises';
import { $ } from 'execa';
import { startEngine } from './engine.ts';
import { startPebble, startTelegram } from './internet.ts';
import { layOut } from './layout.ts';
import { startDns, wireNetwork } from './network.ts';

if (process.pid !== 1) throw new Error('This runs only in new namespaces: npm run test:deploy');

const layout = layOut(process.argv[2]);
// Stdin closes when the starter ends, however it ends.
process.stdin.on('end', () => process.exit()).resume();

await mkdir(layout.logsDir);
await $`mount -t tmpfs tmpfs /run`;
await wireNetwork();
await startDns(layout);
await Promise.all([
  startEngine(layout),
  startPebble(layout).then((trusted) => startTelegram(layout, trusted)),
]);
console.log('ready');
