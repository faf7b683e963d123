import { glob, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { inParallel } from '../../services/platform/in-parallel.js';

/** Browsers get these as they are, and nginx may know one by its hash. */
const FOR_BROWSERS = ['**/*.min.js', 'app/services/**'];
/** Packages ship broken scripts as fixtures. */
const NEVER_LOADED = ['node_modules/**/test'];

/**
 * Takes the comments and white space out of the image's scripts, and escapes what is not ASCII. V8
 * keeps each loaded script's text in memory, at two bytes a character if it has one Russian word,
 * so this saves 2 MB in every service. Names stay, for the sake of stack traces.
 */
export async function minifyScripts(context: string): Promise<void> {
  const entries = await Array.fromAsync(
    glob('**/*.{js,cjs,mjs}', { cwd: context, exclude: [...FOR_BROWSERS, ...NEVER_LOADED] }),
  );
  const minify = async (script: string): Promise<void> => {
    const path = join(context, script);
    // A package may be named like a script, as `ipaddr.js` is.
    if ((await stat(path)).isDirectory()) return;
    const options = { minifyWhitespace: true, sourcefile: script };
    await writeFile(path, (await transform(await readFile(path), options)).code);
  };
  await inParallel(entries, minify, 32);
}
