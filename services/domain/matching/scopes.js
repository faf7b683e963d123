// JavaScript, because the console's pages load it too: see `office/console/assets.ts`.

/**
 * Everything, each folder of a path from the top, and the path: ``, `a/`, `a/b.pdf`.
 * @param {string} path
 */
export const scopesOf = (path) => [
  '',
  ...path.split(/(?<=\/)/).map((_, depth, parts) => parts.slice(0, depth + 1).join('')),
];

/**
 * What was said of the file itself, or else of the nearest folder around it.
 * @template Said
 * @param {ReadonlyMap<string, Said>} byScope
 * @param {string} path
 */
export const saidOf = (byScope, path) =>
  byScope.get(scopesOf(path).findLast((scope) => byScope.has(scope)) ?? '');
