import { execa } from 'execa';
import t from 'tap';
import { packagePath } from '../../../services/platform/package-path.ts';

t.setTimeout(180_000);

/** Whether a script loads any of the SDK before its process ends. */
async function loadsSdk(script: string) {
  const watch = `
    import { registerHooks } from 'node:module';
    registerHooks({
      resolve(name, context, next) {
        if (/^@(aws-sdk|smithy)/.test(name)) process.exit(42);
        return next(name, context);
      },
    });`;
  const run = await execa(process.execPath, ['--input-type=module', '-e', watch + script], {
    cwd: packagePath(),
    reject: false,
  });
  if (run.exitCode !== 0 && run.exitCode !== 42) throw new Error(run.stdout + run.stderr);
  return run.exitCode === 42;
}

const opening = (settings: object) => `
  const { openBlobs } = await import('./services/domain/store/open-blobs.ts');
  await openBlobs(${JSON.stringify(settings)});`;

t.test('without a bucket, no service loads the AWS SDK', async (t) => {
  // With no settings an entry point gives up, once all that it imports has been loaded.
  const services = `
    const { exit } = process;
    process.exit = (code) => code === 42 && exit(code);
    for (const name of ['issuer', 'office', 'bot', 'keeper']) {
      await import('./services/' + name + '/main.ts');
    }
    ${opening({ documentsDir: '.' })}
    exit(0);`;
  t.equal(await loadsSdk(services), false);
  t.equal(await loadsSdk(opening({ documentsDir: '.', bucket: {} })), true, 'with one, it does');
});
