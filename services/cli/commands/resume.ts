import type { Command } from 'commander';
import type { Pause, Removal } from '../../domain/backups/pause.ts';
import type { RemainingStep } from '../../domain/backups/remaining-steps.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import { shellWord } from '../../platform/text/shell-word.ts';
import { confirm } from '../confirm.ts';
import type { CommandContext } from '../context.ts';
import type { Wire } from '../office-api.ts';

const REDO: Record<Removal['type'], (id: string, client: string) => string> = {
  recalled: (id) => `talon document recall ${id}`,
  unbound: (id, client) => `talon account remove ${client} ${id}`,
  'staff-removed': (id) => `talon staff remove ${id}`,
  'key-revoked': (id) => `talon key revoke ${id}`,
  'client-erased': (_id, client) => `talon client erase ${client}`,
};

function whatToRedo({ backupAt, undone }: Wire<Pause>, remaining: RemainingStep[]): string[] {
  const lines = [
    `Talon was restored to ${readableTime(backupAt)}. Whatever was taken away since then is back.`,
    'Before resuming, redo every later erasure, recall and unbinding.',
  ];
  if (undone === null) {
    lines.push(
      'Also redo every later staff removal and change of role.',
      'Revoke again the API keys that were revoked since. Restored keys are refused only until you resume.',
      'The record of all these is lost, so ask the staff. The commands are:',
    );
    lines.push(...Object.values(REDO).map((redo) => `  ${redo('<id>', '<client>')}`));
  } else {
    lines.push(
      `Of those that the replaced database knew of, ${remaining.length > 0 ? 'these are left:' : 'none is left.'}`,
      ...remaining.flatMap(({ type, id, name, client, clientName }) => [
        `  # ${[...new Set([name, clientName])].filter(Boolean).join(', ')}`,
        `  ${REDO[type](id, shellWord(client ?? ''))}`,
      ]),
    );
  }
  return [
    ...lines,
    "Redo any later narrowing too: of a member's role or clients, and of a document's accounts.",
    'Later documents must be sent again, and later accounts invited again.',
  ];
}

export function addResumeCommand(program: Command, { connect, output }: CommandContext): void {
  program
    .command('resume')
    .description('after a restore: see what to redo, then let links and notices go out again')
    .option('--yes', 'all is redone; do not ask')
    .action(async ({ yes }: { yes?: true }) => {
      const api = await connect();
      const { pause, remaining } = await api.get<{
        pause: Wire<Pause> | null;
        remaining: RemainingStep[];
      }>(['pause']);
      if (!pause) return output.result({ resumed: false }, 'Talon is not paused.');
      output.say(...whatToRedo(pause, remaining));
      if (!yes) await confirm('Is all of that redone?');
      await api.delete(['pause']);
      output.result({ resumed: true, ...pause }, 'Links and notices go out again.');
    });
}
