import type { Command } from 'commander';
import type { StaffMember } from '../../domain/access/staff.ts';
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
  const lines = [`Talon was restored to ${readableTime(backupAt)}.`];
  if (undone === null) {
    lines.push(
      'Whatever was taken away since then is back.',
      'Before resuming, redo every later erasure, recall, unbinding and staff removal.',
      'Revoke again the API keys that were revoked since. Restored keys are refused only until you resume.',
      'The record of all these is lost, so ask the staff. The commands are:',
    );
    lines.push(...Object.values(REDO).map((redo) => `  ${redo('<id>', '<client>')}`));
  } else {
    lines.push(
      `Of the later removals that the replaced database knew of, ${remaining.length > 0 ? 'these are' : 'none is'} left to redo${remaining.length > 0 ? ':' : '.'}`,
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

function whomToConfirm(staff: Wire<StaffMember>[]): string[] {
  const held = staff.filter(({ held }) => held);
  if (held.length === 0) return [];
  return [
    'These members have no access, even after the resume, until you confirm each.',
    'Confirm those who still work here, and remove the others with: talon staff remove <id>',
    ...held.flatMap(({ id, name, role }) => [
      `  # ${name}, ${role}`,
      `  talon staff confirm ${id}`,
    ]),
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
      const staff = await Array.fromAsync(api.pages<Wire<StaffMember>>(['staff'], 'staff'));
      output.say(...whatToRedo(pause, remaining), ...whomToConfirm(staff.flat()));
      if (!yes) await confirm('Is all of that redone?');
      await api.delete(['pause']);
      output.result({ resumed: true, ...pause }, 'Links and notices go out again.');
    });
}
