// Runs tsc's checks and then ESLint's on one TypeScript program. As two commands, each would load
// the sources and work out their types, which is most of what either costs.
import { ESLint } from 'eslint';
import ts from 'typescript';
import { packagePath } from '../services/platform/package-path.ts';

const root = packagePath();
const config = ts.parseJsonSourceFileConfigFileContent(
  ts.readJsonConfigFile(packagePath('tsconfig.json'), ts.sys.readFile),
  ts.sys,
  root,
);
const host = ts.createCompilerHost(config.options);
host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
const program = ts.createProgram({
  rootNames: config.fileNames,
  options: config.options,
  configFileParsingDiagnostics: ts.getConfigFileParsingDiagnostics(config),
  host,
});
const typeErrors = ts.getPreEmitDiagnostics(program);
process.stdout.write(ts.formatDiagnostics(typeErrors, host));

const eslint = new ESLint({
  cwd: root,
  overrideConfig: {
    files: ['{infra,services}/**/*.ts'],
    languageOptions: { parserOptions: { projectService: false, programs: [program] } },
  },
});
const results = await eslint.lintFiles('.');
process.stdout.write(await (await eslint.loadFormatter()).format(results));

const hasLintErrors = results.some(({ errorCount }) => errorCount > 0);
process.exitCode = typeErrors.length > 0 || hasLintErrors ? 1 : 0;
