import { readFile } from 'node:fs/promises';
import type { Host } from './host.ts';
import { formatFault } from './setting-checks.ts';

type Ask = NonNullable<Host['ask']>;

const UNSEEN = '(not shown as you type):';

/** restic's variables for each kind of address, in the words that providers use for them. */
const KEYS: Record<string, Record<string, string>> = {
  s3: { AWS_ACCESS_KEY_ID: 'The access key ID', AWS_SECRET_ACCESS_KEY: 'The secret access key' },
  b2: { B2_ACCOUNT_ID: 'The key ID', B2_ACCOUNT_KEY: 'The application key' },
  azure: { AZURE_ACCOUNT_NAME: "The storage account's name", AZURE_ACCOUNT_KEY: 'Its access key' },
  rest: {
    RESTIC_REST_USERNAME: 'The user name, if the server needs one',
    RESTIC_REST_PASSWORD: 'The password, if the server needs one',
  },
};

async function readGoogleKey(path: string): Promise<string | undefined> {
  try {
    const key = await readFile(path.trim(), 'utf8');
    const { project_id: project } = JSON.parse(key) as { project_id?: string };
    const env = { GOOGLE_PROJECT_ID: project, GOOGLE_APPLICATION_CREDENTIALS: key };
    return project ? JSON.stringify(env) : undefined;
  } catch {
    return undefined;
  }
}

async function askGoogleKey(ask: Ask): Promise<string> {
  const path = await ask({
    message: "The path of the service account's key file on this server:",
    fault: async (answer) =>
      (await readGoogleKey(answer)) ? undefined : 'expected a readable JSON file with project_id',
  });
  return (await readGoogleKey(path))!;
}

/** Asks for the credentials that this address needs, and answers with the setting `backupEnv`. */
export async function askBackupKeys(ask: Ask, address: string): Promise<string> {
  const kind = address.split(':')[0]!;
  if (kind === 'gs') return askGoogleKey(ask);
  const keys = KEYS[kind];
  if (!keys) {
    // Swift has a dozen variables, in several combinations.
    return ask({
      message: `restic's variables for it, as one line of JSON ${UNSEEN}`,
      secret: true,
      fault: (answer) => Promise.resolve(formatFault('backupEnv', answer)),
    });
  }
  const env: Record<string, string> = {};
  for (const [name, words] of Object.entries(keys)) {
    const answer = await ask({
      message: `${words} ${UNSEEN}`,
      secret: true,
      fault: (typed) =>
        Promise.resolve(typed.trim() || kind === 'rest' ? undefined : 'it is empty'),
    });
    if (answer.trim()) env[name] = answer.trim();
  }
  return JSON.stringify(env);
}
