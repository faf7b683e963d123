import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

const entryPoints = [
  'issuer',
  'bot',
  'office',
  'migrator',
  'keeper',
  'watchdog',
  'worker',
  'egress',
  'relay',
  'cli',
  'simulator',
];
const above = (folders) => ({
  regex: `^(\\.\\./)+(${folders.join('|')})/`,
  message: 'Imports point one way: entry points, then domain, then platform.',
});
const frameworks = {
  group: ['koa', '@koa/*', 'grammy', '@grammyjs/*', '@pulumi/*'],
  message: 'The domain knows nothing of Koa, grammY or Pulumi.',
};
const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

export default defineConfig(
  globalIgnores(['dist', '.tap', '.demo', '.image', '.venv']),
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['{infra,services}/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      'no-restricted-properties': [
        'error',
        { object: 'process', property: 'env', message: 'Only a main.ts reads the environment.' },
      ],
    },
  },
  {
    files: ['**/*wording.ts', 'services/office/console/**/*pages.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'off' },
  },
  { files: ['**/main.ts'], rules: { 'no-restricted-properties': 'off' } },
  { files: ['services/domain/**'], rules: forbid(above([...entryPoints, 'infra']), frameworks) },
  { files: ['services/platform/**'], rules: forbid(above([...entryPoints, 'infra', 'domain'])) },
  {
    files: ['services/simulator/assets/*.js'],
    languageOptions: {
      globals: Object.fromEntries(
        'document navigator location history localStorage fetch EventSource URL AbortSignal setTimeout clearTimeout'
          .split(' ')
          .map((name) => [name, 'readonly']),
      ),
    },
  },
  {
    files: ['services/office/console/assets/*.js'],
    languageOptions: {
      globals: Object.fromEntries(
        'window document navigator location fetch URL FormData DOMParser XMLHttpRequest Blob FileReader crypto performance setInterval clearInterval AbortSignal setTimeout clearTimeout'
          .split(' ')
          .map((name) => [name, 'readonly']),
      ),
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
