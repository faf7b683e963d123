import { OperatorError } from '../../services/platform/operator-error.ts';
import { generateSecrets, journalKeyOf, type GeneratedSecrets } from '../stack/secrets.ts';
import { botIdOf } from './bots.ts';
import { deploy } from './deploy.ts';
import { askFor } from './gather-settings.ts';
import type { Host } from './host.ts';
import { variableOf } from './options.ts';
import { settleOwnerPassword } from './owner-password.ts';
import { recordProgress, type Progress } from './progress.ts';
import { settingFault } from './setting-checks.ts';
import { readConfig, writeConfig, type Config } from './stack-config.ts';
import { secretsOf } from './stack-secrets.ts';
import { requireNoUpgrade } from './upgrade/journal.ts';

export type Rotation =
  'document-key' | 'journal-key' | 'webhook-secret' | 'passwords' | 'bot-token' | 'alert-bot-token';

interface Change {
  values: Config;
  /** What the deploy must do besides `pulumi up`. */
  owed?: Progress;
}

async function newToken(
  host: Host,
  name: 'botToken' | 'alertBotToken',
  config: Config,
  env: NodeJS.ProcessEnv,
): Promise<Config> {
  const token = env[variableOf(name)]?.trim() || (host.ask && (await askFor(host, name, config)));
  if (!token) throw new OperatorError(`Run this in a terminal, or set ${variableOf(name)}.`);
  const fault = await settingFault(name, { ...config, [name]: token });
  if (fault) throw new OperatorError(`Nothing was changed: ${fault}.`);
  if (token === config[name]) {
    throw new OperatorError('That is the token in use. Get a new one from @BotFather: /revoke');
  }
  if (botIdOf(token) !== botIdOf(config[name]!)) {
    throw new OperatorError(
      "Nothing was changed: that is another bot's token. To change bots, see " +
        'docs/upgrade.md#change-the-bot-or-the-domain.',
    );
  }
  return { [name]: token };
}

async function plan(
  host: Host,
  what: Rotation,
  config: Config,
  env: NodeJS.ProcessEnv,
): Promise<Change> {
  const [kept, fresh] = [secretsOf(config), generateSecrets()];
  const replacing = (secrets: Partial<GeneratedSecrets>) => ({
    // A journal key that is only derived would change with the document key.
    secrets: JSON.stringify({ ...kept, journalKey: journalKeyOf(kept), ...secrets }),
  });
  switch (what) {
    case 'document-key': {
      const retiredDocumentKeys = [kept.documentKey, ...kept.retiredDocumentKeys];
      return { values: replacing({ documentKey: fresh.documentKey, retiredDocumentKeys }) };
    }
    case 'journal-key':
      // The keeper remembers the old key's public half, which is all that old proofs need.
      return { values: replacing({ journalKey: fresh.journalKey }) };
    case 'webhook-secret':
      return {
        values: replacing({ webhookSecret: fresh.webhookSecret }),
        owed: { owedWebhook: true },
      };
    case 'passwords': {
      const { redisPassword, postgresPasswords } = fresh;
      return {
        values: replacing({ redisPassword, postgresPasswords }),
        owed: { formerOwnerPassword: kept.postgresPasswords.talon },
      };
    }
    case 'bot-token':
      // Whoever held the old token may have moved the webhook.
      return { values: await newToken(host, 'botToken', config, env), owed: { owedWebhook: true } };
    case 'alert-bot-token':
      return { values: await newToken(host, 'alertBotToken', config, env) };
  }
}

/** What is owed is recorded first, so `./bootstrap.sh` can finish an interrupted rotation. */
export async function rotate(host: Host, what: Rotation, env: NodeJS.ProcessEnv): Promise<void> {
  requireNoUpgrade(host);
  const config = (await readConfig(host)).values;
  await settleOwnerPassword(host, config);
  const { values, owed = {} } = await plan(host, what, config, env);
  await recordProgress(host, owed);
  await writeConfig(host, { values, secretKeys: Object.keys(values) });
  await deploy(host);
}
