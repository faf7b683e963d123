import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import ts from 'typescript-eslint';

const SERVICES = readdirSync(`${import.meta.dirname}/services`, { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !['domain', 'platform'].includes(entry.name))
  .map(({ name }) => `services/${name}`);
const inPlatform = (...names) => names.map((name) => `services/platform/${name}`);

/** Top to bottom. A folder imports only from the layers below its own, so folders form no circle. */
const LAYERS = [
  ['services/cli'],
  ['infra/host', 'infra/local'],
  ['infra/docker'],
  ['infra/stack'],
  SERVICES.filter((folder) => folder !== 'services/cli'),
  ['services/domain'],
  inPlatform('terminal'),
  inPlatform('egress', 'service'),
  inPlatform('http', 'postgres', 'tables', 'telegram'),
  inPlatform('config'),
  inPlatform('text'),
];
const zones = LAYERS.flatMap((layer, index) =>
  layer.map((target) => ({
    target,
    from: LAYERS.slice(0, index + 1)
      .flat()
      .filter((folder) => folder !== target),
    message: 'A folder imports only from the layers below its own: see LAYERS in eslint.config.js.',
  })),
).filter(({ from }) => from.length > 0);
zones.push(
  {
    target: 'services/platform/*.ts',
    from: LAYERS.flat(),
    message: "The platform's loose files are below every layer.",
  },
  {
    target: 'services/domain/store/{*.ts,bucket/**,disk/**,encryption/**}',
    from: 'services/domain',
    except: ['store'],
    message: 'The store keeps bytes, and knows nothing of clients or documents.',
  },
);

const frameworks = {
  group: ['koa', '@koa/*', 'grammy', '@grammyjs/*', '@pulumi/*'],
  message: 'The domain knows nothing of Koa, grammY or Pulumi.',
};

const TABLES =
  'clients|documents|sendings|board|batches|batch_files|batch_shares|folder_names|bindings|invitations|events';
const forWhom = {
  selector:
    'TaggedTemplateExpression:not([tag.name=/^(html|fmt)$/]) > TemplateLiteral' +
    `:has(> TemplateElement[value.raw=/\\b(from|join|update)\\s+(${TABLES})\\b/])` +
    ':not(:has(CallExpression[callee.name=/^(reaches[A-Za-z]*|accountMayHave|accountOwns)$/]))' +
    ':not(CallExpression[callee.name="reachesPage"] TemplateLiteral)',
  message: 'Say for whom this query is, with a condition from services/domain/access.',
};
/** The only files whose queries are for no principal and no account. */
const forNobody = [
  // Talon's own upkeep.
  'services/keeper/**',
  'services/domain/backups/freshly-restored.ts',
  'services/domain/batches/{discard-leftovers,release-batches}.ts',
  'services/domain/canary/keep-canary.ts',
  'services/domain/documents/retention.ts',
  'services/domain/journal/horizon.ts',
  'services/domain/store/upkeep/{stored-keys,sweep-store}.ts',
  'services/domain/media/large-files.ts',
  'services/domain/reminders/{chase,reminded-accounts}.ts',
  // For whoever holds a token or an invitation's code.
  'services/domain/links/storage/{link-json,link-rows}.ts',
  'services/domain/links/issuing/refuse-tap.ts',
  'services/domain/links/bundles/checksums.ts',
  'services/domain/invitations/accept-invitation.ts',
  'services/domain/sessions/mailed-members.ts',
  // What follows from a write, in the commit that has checked it.
  'services/domain/access/change-access.ts',
  'services/domain/directory/unbind.ts',
  'services/domain/invitations/cancel-invitations.ts',
  'services/domain/links/issuing/revoke-links.ts',
  'services/domain/links/may-have-left.ts',
  'services/domain/notices/owe-document-notices.ts',
];

export default defineConfig(
  globalIgnores(['dist', '.tap', '.demo', '.image', '.venv']),
  js.configs.recommended,
  ts.configs.recommended,
  {
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [createNodeResolver()],
    },
  },
  {
    files: ['{infra,services}/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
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
    files: ['**/*wording.ts', 'services/office/console/**/*pages.ts', 'services/inbox/*/routes.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'off' },
  },
  { files: ['**/main.ts', 'infra/index.ts'], rules: { 'no-restricted-properties': 'off' } },
  {
    files: ['services/domain/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: [frameworks] }] },
  },
  {
    files: ['services/**/*.ts'],
    ignores: forNobody,
    rules: { 'no-restricted-syntax': ['error', forWhom] },
  },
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
    files: ['services/{office/console,inbox,domain/uploads}/assets/*.js'],
    languageOptions: {
      globals: Object.fromEntries(
        'window document navigator location fetch URL URLSearchParams FormData DOMParser XMLHttpRequest Blob FileReader TextEncoder localStorage crypto performance setInterval clearInterval AbortSignal setTimeout clearTimeout'
          .split(' ')
          .map((name) => [name, 'readonly']),
      ),
    },
  },
  {
    files: ['test/**'],
    settings: { 'import-x/ignore': ['node_modules'] },
    rules: {
      '@typescript-eslint/no-explicit-any': 'off',
      // tsc does not read the tests, and the long ones run too seldom to show a stale import.
      'import-x/no-unresolved': 'error',
      'import-x/named': 'error',
    },
  },
);
