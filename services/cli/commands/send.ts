import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import type { BoundAccount } from '../../domain/directory/client-accounts.ts';
import type { Client } from '../../domain/directory/clients.ts';
import type { DocumentRecord } from '../../domain/documents/document-records.ts';
import { isSignature, pairSignatures } from '../../domain/documents/signatures.js';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { chosenWords } from '../access-words.ts';
import { unlessForbidden } from '../advice.ts';
import { accountIds } from '../arguments.ts';
import type { CommandContext } from '../context.ts';
import type { OfficeApi, Wire } from '../office-api.ts';
import { closePress, openPress, type PressOptions } from '../press.ts';
import { showProgress } from '../progress.ts';
import { addWordsOptions } from '../sending-words.ts';
import { namesakeWords, uploadWords } from '../upload-words.ts';

/** These concern one file, so the next may still go. Any other would only come again. */
const FAULTS_OF_ONE_FILE = [
  'bad-file',
  'empty-file',
  'too-large',
  'invalid-request',
  'wrong-hash',
  'other-accounts',
  'other-reference',
  'signature-accounts',
  'file-not-sent',
];
/** These may come after the office has stored the file. */
const UNKNOWN_OUTCOMES = ['no-answer', 'not-talon', 'unavailable', 'fault'];

interface SendOptions extends PressOptions {
  name?: string;
  reference?: string;
  replaces?: string;
  signs?: string;
  account?: number[];
}

/** By the path of each signature, that of its file. A correction's may have any name. */
function pairPaths(paths: string[], { name, replaces, signs }: SendOptions): Map<string, string> {
  const [files, signatures] = [
    paths.filter((path) => !isSignature(path)),
    paths.filter(isSignature),
  ];
  const refuse = (found: string): never => {
    throw new CommandError('usage', found, 'Leave it out, or send the files one by one.');
  };
  if (name !== undefined && paths.length > 1)
    refuse(`--name names one file, and ${paths.length} were given.`);
  if (signs !== undefined && name === undefined && files.length > 0) {
    refuse(`--signs is for signatures, and ${files[0]} is not one.`);
  }
  if (replaces === undefined || paths.length === 1) return pairSignatures(paths);
  if (files.length !== 1) refuse(`--replaces names one file, and ${paths.length} were given.`);
  return new Map(signatures.map((signature) => [signature, files[0]!]));
}

/** The client's code and name, and the accounts that Talon can write to. */
async function readRecipient(
  api: OfficeApi,
  clientCode: string,
): Promise<{ code: string; name: string; reachable?: Wire<BoundAccount>[] }> {
  const client = await api.get<Client>(['clients', clientCode]).catch(unlessForbidden);
  if (!client) return { code: clientCode, name: clientCode };
  const pages = api.pages<BoundAccount>(['clients', clientCode, 'accounts'], 'accounts');
  const accounts = (await Array.fromAsync(pages)).flat();
  return { ...client, reachable: accounts.filter(({ blockedAt }) => !blockedAt) };
}

async function send(
  { connect, output }: CommandContext,
  clientCode: string,
  paths: string[],
  options: SendOptions,
): Promise<void> {
  const { name: givenName, reference, account: accounts } = options;
  const signed = pairPaths(paths, options);
  const [api, { sendFile }] = await Promise.all([connect(), import('../send-file.ts')]);
  const { reachable, ...client } = await readRecipient(api, clientCode);
  const earlier = options.replaces
    ? // The upload gives the refusal for an id that is not the client's.
      await api.get<DocumentRecord>(['documents', options.replaces]).catch(() => undefined)
    : undefined;

  const sending = await openPress(api, client.code, paths.length, options);
  const ids = new Map<string, string>();
  const documents = [];
  const failures = [];
  let stopped = false;
  for (const path of paths.toSorted((one, other) => +isSignature(one) - +isSignature(other))) {
    try {
      if (stopped) throw new CommandError('not-tried', 'Not tried, after the failure before it.');
      const file = signed.get(path);
      // Sent alone, it would pass for the signature of the version that the client has.
      if (file && !ids.has(file))
        throw new CommandError('file-not-sent', `Not sent, because ${file} was not.`);
      const [replaces, signs] = file
        ? [undefined, ids.get(file)]
        : [options.replaces, options.signs];
      const name = givenName ?? basename(path);
      const document = await (async () => {
        using progress = showProgress(name, process.stderr);
        return await sendFile(
          api,
          { clientCode, path, name, reference, sending, replaces, signs, accounts },
          progress,
        );
      })();
      documents.push({ file: path, ...document });
      ids.set(path, document.id);
      output.say(...uploadWords(document, client.name, replaces ? earlier : undefined));
      if (document.namesake && !replaces && !isSignature(name)) {
        output.warn(...namesakeWords(document, path, givenName));
      }
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      const advice = UNKNOWN_OUTCOMES.includes(error.kind)
        ? `It may be stored all the same. Sending it again makes no second copy. Or look with: talon document list --client ${client.code}`
        : error.advice;
      failures.push({ file: path, ...error.toJSON(), advice });
      output.warn(`talon: ${path}: ${error.message}`, advice);
      stopped ||= !FAULTS_OF_ONE_FILE.includes(error.kind);
    }
  }

  if (sending) await closePress(api, output, sending);

  output.result({ documents, failures });
  if (failures.length > 0) process.exitCode = 1;
  if (documents.every(({ repeated }) => repeated)) {
    const first = documents[0]?.sending;
    if (first && (options.title || options.note)) {
      output.say(`The title and note are unchanged. To change them: talon sending reword ${first}`);
    }
    return;
  }
  if (!reachable) return;
  // A correction may have taken its accounts from the document that it replaces.
  const chosen = documents[0]!.accounts;
  if (chosen && !reachable.some(({ account }) => chosen.includes(account))) {
    output.warn(
      `Nobody will be told yet: Talon cannot write to ${chosenWords(chosen)}.`,
      `See the accounts with: talon account list ${client.code}`,
    );
  } else if (reachable.length === 0) {
    output.warn(
      `Nobody will be told yet: ${client.name} has no account that Talon can write to.`,
      `Invite one with: talon invite ${client.code}`,
    );
  }
}

export function addSendCommand(program: Command, context: CommandContext): void {
  const command = program
    .command('send')
    .description("store files as a client's documents; the client gets one notice of them all")
    .argument('<client>', "the client's code")
    .argument('<file...>')
    .option('--name <name>', "the name that the client sees, in place of the file's own")
    .option('--reference <text>', 'your own id for these files, to find them by')
    .option('--replaces <id>', 'recall that document, and tell the client that this corrects it')
    .option(
      '--signs <id>',
      'the document that these signatures sign, if it is not the newest of its name',
    )
    .option('--account <id>', "only for this one of the client's accounts; repeatable", accountIds)
    .addOption(
      new Option('--sending <id>', 'add the files to that earlier sending').conflicts([
        'title',
        'note',
      ]),
    );
  addWordsOptions(command).action((client: string, paths: string[], options: SendOptions) =>
    send(context, client, paths, options),
  );
}
