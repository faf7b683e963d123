import { Command } from 'commander';
import { revealHidden } from '../platform/text/hidden-characters.ts';
import { addAccountCommands } from './commands/account.ts';
import { addBackupCommands } from './commands/backup.ts';
import { addBatchCommands } from './commands/batch.ts';
import { addBoardCommands } from './commands/board.ts';
import { addClientCommands } from './commands/client.ts';
import { addDemoCommand } from './commands/demo.ts';
import { addDocumentCommands } from './commands/document.ts';
import { addFollowUpCommands } from './commands/follow-up.ts';
import { addHostCommands } from './commands/host.ts';
import { addIncomingCommands } from './commands/incoming.ts';
import { addInvitationCommands } from './commands/invitation.ts';
import { addJournalCommand } from './commands/journal.ts';
import { addKeyCommands } from './commands/key.ts';
import { addMoveDocumentsCommand } from './commands/move-documents.ts';
import { addPassCommands } from './commands/pass.ts';
import { addRequestCommands } from './commands/request.ts';
import { addResealCommand } from './commands/reseal.ts';
import { addRestoreCommand } from './commands/restore.ts';
import { addResumeCommand } from './commands/resume.ts';
import { addSendCommand } from './commands/send.ts';
import { addSendingCommands } from './commands/sending.ts';
import { addStaffCommands } from './commands/staff.ts';
import { addStatusCommands } from './commands/status.ts';
import { addSubscriptionCommands } from './commands/subscription.ts';
import { addVerifyCommand } from './commands/verify.ts';
import { addWebhookCommands } from './commands/webhook.ts';
import type { CommandContext } from './context.ts';

/** The whole tree of commands. Only those that run on the host read `env`. */
export function createProgram(context: CommandContext, env: NodeJS.ProcessEnv): Command {
  const program = new Command('talon')
    .description('Hand documents to clients as one-time links, by Telegram, e-mail or a pass.')
    .option('--json', 'print JSON, for scripts')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError: (text, write) => write(text.split('\n').map(revealHidden).join('\n')),
    })
    .showHelpAfterError('Add --help to see what this command takes.')
    .addHelpText(
      'after',
      '\nEvery command but demo and those on the host reads TALON_URL and TALON_API_KEY.',
    );

  for (const addCommands of [
    addSendCommand,
    addBatchCommands,
    addClientCommands,
    addInvitationCommands,
    addPassCommands,
    addAccountCommands,
    addDocumentCommands,
    addSendingCommands,
    addIncomingCommands,
    addRequestCommands,
    addBoardCommands,
    addFollowUpCommands,
    addJournalCommand,
    addSubscriptionCommands,
    addVerifyCommand,
    addStaffCommands,
    addKeyCommands,
    addBackupCommands,
    addRestoreCommand,
    addMoveDocumentsCommand,
    addResealCommand,
    addResumeCommand,
    addWebhookCommands,
    addStatusCommands,
    addDemoCommand,
  ]) {
    addCommands(program, context, env);
  }
  addHostCommands(program, env);

  return program;
}
