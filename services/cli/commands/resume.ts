import type { Command } from 'commander';
import type { Hold } from '../../domain/access/holds.ts';
import type { Pause, Removal } from '../../domain/backups/pause.ts';
import type { RemainingStep } from '../../domain/backups/remaining-steps.ts';
import type { SubscriptionRecord } from '../../domain/subscriptions/subscription-records.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import { shellWord } from '../../platform/text/shell-word.ts';
import { confirm } from '../confirm.ts';
import type { CommandContext } from '../context.ts';
import type { OfficeApi, Wire } from '../office-api.ts';

const REDO: Record<Removal['type'], (id: string, client: string) => string> = {
  recalled: (id) => `talon document recall ${id}`,
  unbound: (id, client) => `talon account remove ${client} ${id}`,
  'staff-removed': (id) => `talon staff remove ${id}`,
  'key-revoked': (id) => `talon key revoke ${id}`,
  'client-erased': (_id, client) => `talon client erase ${client}`,
  'file-deleted': (id) => `talon incoming delete ${id}`,
};

function whatToRedo({ backupAt, undone }: Wire<Pause>, remaining: RemainingStep[]): string[] {
  const lines = [`Talon was restored to ${readableTime(backupAt)}.`];
  if (undone === null) {
    lines.push(
      'Whatever was taken away since then is back.',
      'Before resuming, redo every later erasure, recall, unbinding, staff removal and key revocation.',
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

const HELD: Record<Hold['kind'], string[]> = {
  staff: [
    'These members have no access until you confirm each.',
    'Confirm those who still work here, and remove the others with: talon staff remove <id>',
  ],
  key: [
    'These API keys are refused until you confirm each, so the programs that use them do not work.',
    'Confirm those that nobody who has left could have kept. Revoke the others with: talon key revoke <id>',
  ],
};

function whatToConfirm(held: Hold[]): string[] {
  return [...Map.groupBy(held, ({ kind }) => kind)].flatMap(([kind, holds]) => [
    '',
    ...HELD[kind],
    ...holds.flatMap(({ id, name, role, createdByName }) => [
      `  # ${name}, ${role}${createdByName ? `, added by ${createdByName}` : ''}`,
      `  talon ${kind} confirm ${id}`,
    ]),
  ]);
}

async function whatToEnable(api: OfficeApi): Promise<string[]> {
  const pages = await Array.fromAsync(
    api.pages<SubscriptionRecord>(['subscriptions'], 'subscriptions'),
  );
  const disabled = pages.flat().filter(({ disabledReason }) => disabledReason === 'restored');
  if (disabled.length === 0) return [];
  return [
    '',
    'These subscriptions send nothing until you enable each. They then catch up.',
    'Delete those that are no longer wanted with: talon subscription remove <id>',
    ...disabled.flatMap(({ id, host }) => [`  # ${host}`, `  talon subscription retry ${id}`]),
  ];
}

export function addResumeCommand(program: Command, { connect, output }: CommandContext): void {
  program
    .command('resume')
    .description('after a restore: see what to redo, then let links and notices go out again')
    .option('--yes', 'all is redone; do not ask')
    .action(async ({ yes }: { yes?: true }) => {
      const api = await connect();
      const { pause, remaining, held } = await api.get<{
        pause: Wire<Pause> | null;
        remaining: RemainingStep[];
        held: Hold[];
      }>(['pause']);
      const toConfirm = [...whatToConfirm(held), ...(await whatToEnable(api))];
      if (!pause)
        return output.result({ resumed: false, held }, 'Talon is not paused.', ...toConfirm);
      output.say(...whatToRedo(pause, remaining));
      if (!yes) await confirm('Is all of that redone?');
      await api.delete(['pause']);
      // Last, where it is read: nothing else would tell of a program whose key is refused.
      output.result(
        { resumed: true, ...pause, held },
        'Links and notices go out again.',
        ...toConfirm,
      );
    });
}
