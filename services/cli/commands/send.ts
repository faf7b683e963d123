import { basename } from 'node:path';
import type { Command } from 'commander';
import type { BoundAccount } from '../../domain/directory/client-accounts.ts';
import type { Client } from '../../domain/directory/clients.ts';
import { chosenWords } from '../access-words.ts';
import { accountIds } from '../arguments.ts';
import { CommandError } from '../command-error.ts';
import type { CommandContext } from '../context.ts';
import { showProgress } from '../progress.ts';
import { readableSize } from '../readable.ts';

/** These concern one file, so the next may still go. Any other would only come again. */
const FAULTS_OF_ONE_FILE = ['bad-file', 'empty-file', 'too-large', 'invalid-request', 'wrong-hash'];
/** These may come after the office has stored the file. */
const UNKNOWN_OUTCOMES = ['no-answer', 'not-talon', 'unavailable', 'fault'];

interface SendOptions {
  name?: string;
  replaces?: string;
  account?: number[];
}

async function send(
  { connect, output }: CommandContext,
  clientCode: string,
  paths: string[],
  { name: givenName, replaces, account: accounts }: SendOptions,
): Promise<void> {
  if ((givenName ?? replaces) !== undefined && paths.length > 1) {
    const found = `${givenName === undefined ? '--replaces' : '--name'} names one file, and ${paths.length} were given.`;
    throw new CommandError('usage', found, 'Leave it out, or send the files one by one.');
  }
  const [api, { sendFile }] = await Promise.all([connect(), import('../send-file.ts')]);
  const client = await api.get<Client>(['clients', clientCode]);
  const pages = api.pages<BoundAccount>(['clients', clientCode, 'accounts'], 'accounts');
  const reachable = (await Array.fromAsync(pages)).flat().filter(({ blockedAt }) => !blockedAt);

  const documents = [];
  const failures = [];
  let stopped = false;
  for (const path of paths) {
    try {
      if (stopped) throw new CommandError('not-tried', 'Not tried, after the failure before it.');
      const name = givenName ?? basename(path);
      const document = await (async () => {
        using progress = showProgress(name, process.stderr);
        return await sendFile(api, { clientCode, path, name, replaces, accounts }, progress);
      })();
      documents.push({ file: path, ...document });
      const only = document.accounts ? `, only for ${chosenWords(document.accounts)}` : '';
      output.say(
        `Stored ${document.name} (${readableSize(document.size)}) for ${client.name} as ${document.id}${only}`,
      );
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      const advice = UNKNOWN_OUTCOMES.includes(error.kind)
        ? `It may be stored all the same. Look with: talon document list --client ${client.code}`
        : error.advice;
      failures.push({ file: path, ...error.toJSON(), advice });
      output.warn(`talon: ${path}: ${error.message}`, advice);
      stopped ||= !FAULTS_OF_ONE_FILE.includes(error.kind);
    }
  }

  output.result({ documents, failures });
  if (failures.length > 0) process.exitCode = 1;
  if (documents.length === 0) return;
  // A correction may have taken its accounts from the document that it replaces.
  const chosen = documents[0]!.accounts;
  if (chosen && !reachable.some(({ account }) => chosen.includes(account))) {
    output.warn(
      `Nobody will be told yet: the bot cannot write to ${chosenWords(chosen)}.`,
      `See the accounts with: talon account list ${client.code}`,
    );
  } else if (reachable.length === 0) {
    output.warn(
      `Nobody will be told yet: ${client.name} has no account that the bot can write to.`,
      `Invite one with: talon invite ${client.code}`,
    );
  }
}

export function addSendCommand(program: Command, context: CommandContext): void {
  program
    .command('send')
    .description("store files as a client's documents; the bot tells the client")
    .argument('<client>', "the client's code")
    .argument('<file...>')
    .option('--name <name>', "the name that the client sees, in place of the file's own")
    .option('--replaces <id>', 'recall that document, and tell the client that this corrects it')
    .option('--account <id>', "only for this one of the client's accounts; repeatable", accountIds)
    .action((client: string, paths: string[], options: SendOptions) =>
      send(context, client, paths, options),
    );
}
