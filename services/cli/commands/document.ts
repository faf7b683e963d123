import type { Command } from 'commander';
import type { DocumentRecord } from '../../domain/documents/document-records.ts';
import { signatureNames } from '../../domain/documents/signatures.js';
import type { ListedLink } from '../../domain/links/storage/list-links.ts';
import { readableSize, readableTime } from '../../platform/terminal/readable.ts';
import { chosenWords } from '../access-words.ts';
import { accountIds, requireOneOf } from '../arguments.ts';
import { confirm } from '../confirm.ts';
import type { CommandContext } from '../context.ts';
import type { Wire } from '../office-api.ts';
import { addProofCommand } from '../proofs/proof-command.ts';

export function addDocumentCommands(program: Command, context: CommandContext): void {
  const { connect, output } = context;
  const documents = program
    .command('document')
    .description('list and recall documents, and choose their accounts');

  documents
    .command('list')
    .description('list documents, newest first')
    .option('--client <code>', "only this client's")
    .option('--reference <text>', 'only those that were sent with this reference')
    .action(async (query: { client?: string; reference?: string }) => {
      const api = await connect();
      await output.list(api.pages<DocumentRecord>(['documents'], 'documents', query), {
        member: 'documents',
        columns: {
          ID: ({ id }) => id,
          CLIENT: ({ client }) => client,
          ADDED: ({ createdAt }) => readableTime(createdAt),
          RECALLED: ({ recalledAt }) => recalledAt && readableTime(recalledAt),
          SIZE: ({ size }) => readableSize(size),
          FOR: ({ accounts }) => (accounts ? accounts.join(',') || 'none' : 'all'),
          NAME: ({ name, signs }) => (signs ? `${name} (signs ${signs})` : name),
        },
        whenEmpty: 'No documents yet. Add one with: talon send <client> <file>',
      });
    });

  documents
    .command('links')
    .description("list a document's links, oldest first")
    .argument('<id>')
    .action(async (id: string) => {
      const api = await connect();
      const { links } = await api.get<{ links: Wire<ListedLink>[] }>(['documents', id, 'links']);
      await output.list([links], {
        member: 'links',
        columns: {
          LINK: ({ id }) => id,
          ACCOUNT: ({ account }) => account,
          STATE: ({ state, undelivered }) => (undelivered ? `${state} (not delivered)` : state),
          RETURNS: ({ returns }) => returns,
          EXPIRES: ({ expiresAt }) => readableTime(expiresAt),
          'HANDED OVER': ({ sentAt }) => sentAt && readableTime(sentAt),
        },
        whenEmpty: 'No links yet. One is made when the client taps the document.',
      });
    });

  documents
    .command('accounts')
    .description("choose which of the client's accounts a document is for")
    .argument('<id>')
    .argument('[account...]', 'their numbers, from: talon account list <client>', accountIds)
    .option('--all', 'all of them, later ones too')
    .action(async (id: string, chosen: number[], { all }: { all?: true }) => {
      requireOneOf({ accounts: chosen.length > 0, '--all': all });
      const api = await connect();
      const document = await api.post<DocumentRecord>(['documents', id, 'accounts'], {
        accounts: all ? null : chosen,
      });
      output.result(
        document,
        `${document.name} is for ${chosenWords(document.accounts)} of ${document.client}.`,
        ...(signatureNames(document) ? [`So are its signatures: ${signatureNames(document)}`] : []),
        ...(document.recalledAt ? ['It stays recalled, so nobody can get it.'] : []),
        ...(all
          ? []
          : ['Other accounts lose their links. A copy already downloaded stays where it is.']),
      );
    });

  documents
    .command('recall')
    .description('take a document and its signatures back, and revoke their links')
    .argument('<id>')
    .option('--yes', 'do not ask before recalling a correction')
    .action(async (id: string, { yes }: { yes?: true }) => {
      const api = await connect();
      const before = await api.get<DocumentRecord>(['documents', id]);
      if (before.replaces && !before.recalledAt) {
        output.warn(
          `${before.name} is a correction. The earlier version will not come back: the client will have neither.`,
          `To correct it again instead, type: talon send ${before.client} <file> --replaces ${before.id}`,
        );
        // A script is only warned, since a recall is urgent and it cannot answer.
        if (!yes && output.isInteractive()) await confirm('Recall it?');
      }
      const document = await api.post<DocumentRecord>(['documents', id, 'recall']);
      const signatures = signatureNames(before);
      output.result(
        document,
        `${document.name} is recalled from ${document.client}, and its links are revoked.`,
        ...(signatures ? [`Its signatures are recalled with it: ${signatures}`] : []),
        ...(document.replaces && !document.supersededBy
          ? [
              `The earlier version, ${document.replaces}, has not come back. If the client should have it, send that file again.`,
            ]
          : []),
        `A copy already downloaded stays where it is. See with: talon journal --document ${document.id}`,
      );
    });

  addProofCommand(documents, 'document', context);
}
