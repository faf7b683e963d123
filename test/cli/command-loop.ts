// Runs the CLI's main.ts once for each message from the parent, with its other modules loaded once.
// After each command it ends both streams' text with a NUL, which the CLI itself never prints.
const [node, , main] = process.argv;
let runs = 0;

process.on('message', async (args: string[]) => {
  process.argv = [node, main, ...args];
  await import(`${main}?run=${++runs}`);
  process.stdout.write(`\0${process.exitCode ?? 0}\n`);
  process.stderr.write('\0\n');
  process.exitCode = undefined;
});
process.on('disconnect', () => process.exit());
