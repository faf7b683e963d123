import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import t from 'tap';
import { packagePath } from '../services/platform/package-path.ts';

const find = (...patterns: string[]) => globSync(patterns, { cwd: packagePath('.') });
const read = (file: string) => readFileSync(packagePath(file), 'utf8');
const withoutCodeBlocks = (page: string) => read(page).replace(/^ *```.*?^ *```/gms, '');

const pages = find('*.md', 'docs/*.md', 'rules/runbooks/*.md');
const sources = find(
  'bootstrap.sh',
  'eslint.config.js',
  '{services,infra,rules,policies,test}/**/*.{ts,js,sh,sql,yaml}',
).filter((file) => !file.startsWith('test/released/077aa89/'));

/** The anchors that GitHub gives a page's headings: "7. Do it, now" becomes `7-do-it-now`. */
function anchorsOf(page: string): string[] {
  return [...withoutCodeBlocks(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

/** `target` is a path from the repository's root, with or without an anchor. */
function exists(target: string): boolean {
  const [path, anchor] = target.split('#') as [string, string?];
  return existsSync(packagePath(path)) && (!anchor || anchorsOf(path).includes(anchor));
}

const matches = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, match]) => match!);

function linksOf(page: string): string[] {
  return matches(withoutCodeBlocks(page), /(?:\]\(|src=")([^)"]+)/g)
    .filter((link) => !URL.canParse(link))
    .map((link) => (link.startsWith('#') ? page + link : join(dirname(page), link)));
}

function missing(files: string[], targetsOf: (file: string) => string[]): string[] {
  const named = files.flatMap((file) => targetsOf(file).map((target) => ({ file, target })));
  if (named.length === 0) throw new Error('Nothing was found to check.');
  return named.filter(({ target }) => !exists(target)).map((it) => `${it.file}: ${it.target}`);
}

t.test('every link in the docs leads to a file and a heading that exist', async (t) => {
  t.same(missing(pages, linksOf), []);
});

t.test('every repository path that the docs name exists', async (t) => {
  // A path with a placeholder, such as `services/<name>` or `test/**`, is checked up to it.
  const path = /(?<=[`\s])((?:services|infra|policies|rules|test|docs)\/(?:[\w./-]*\w)?)/g;
  t.same(
    missing(pages, (page) => matches(read(page), path)),
    [],
  );
});

t.test('every page and heading that the source points to exists', async (t) => {
  t.same(
    missing(sources, (file) => matches(read(file), /\b(docs\/[\w-]+\.md(?:#[\w-]+)?)/g)),
    [],
  );
});

t.test('the README links to every page', async (t) => {
  const linked = linksOf('README.md');
  t.same(
    find('docs/*.md').filter((page) => !linked.includes(page)),
    [],
  );
});
