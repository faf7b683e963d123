import { existsSync, globSync, readFileSync } from 'node:fs';
import { findPackageJSON, isBuiltin } from 'node:module';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';

interface Import {
  /** Undefined if it is computed at run time. */
  specifier: string | undefined;
  isLazy: boolean;
}

function importsIn(file: string): Import[] {
  const found: Import[] = [];
  const add = (node: ts.Node, isLazy: boolean) =>
    found.push({ specifier: ts.isStringLiteralLike(node) ? node.text : undefined, isLazy });
  function visit(node: ts.Node) {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) {
      if (node.moduleSpecifier) add(node.moduleSpecifier, false);
    } else if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) {
      add(node.arguments[0], true);
    }
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest));
  return found;
}

export function findsPackage(specifier: string, importer: string): boolean {
  try {
    return findPackageJSON(specifier, importer) !== undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND') return false;
    throw error;
  }
}

/**
 * Follows every import, static or dynamic, from each `main.js`. The Pulumi program is not among
 * them: it runs only in a checkout, which has the devDependencies.
 */
export function followImports(root: string) {
  const files = new Set(globSync('dist/**/main.js', { cwd: root }).map((file) => join(root, file)));
  const broken: string[] = [];
  /** Paths, and names of packages. */
  const lazy = new Set<string>();
  for (const file of files) {
    for (const { specifier, isLazy } of importsIn(file)) {
      if (specifier === undefined) {
        broken.push(`${relative(root, file)} imports a computed name, which cannot be checked`);
        continue;
      }
      if (isBuiltin(specifier)) continue;
      const path = specifier.startsWith('.') ? join(dirname(file), specifier) : undefined;
      if (!(path ? existsSync(path) : findsPackage(specifier, file))) {
        broken.push(`${relative(root, file)} imports ${specifier}, which is not installed`);
        continue;
      }
      if (path) files.add(path);
      if (isLazy) lazy.add(path ?? specifier);
    }
  }
  return { broken, lazy: [...lazy] };
}
