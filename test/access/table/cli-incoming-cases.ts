import { join } from 'node:path';
import type { Aim } from './aim.ts';
import { OUTPUT_FILE, type CommandLine } from './cli-cases.ts';
import { NEXT_WEEK } from './fixtures.ts';
import type { Case } from './surface.ts';
import type { World } from './world.ts';

/** Clients' files, and requests. */
export function cliIncomingCases({
  make,
  incoming,
  stack,
}: World): Record<string, Case<CommandLine>> {
  return {
    'incoming list': () => 'incoming list',
    'incoming get': ({ file }) => `incoming get ${file} ${OUTPUT_FILE}`,
    'incoming pull': ({ request }) =>
      `incoming pull ${join(stack.dir, make.unique('pulled'))} --request ${request}`,
    'incoming done': async ({ spare }) => `incoming done ${await spare.file()}`,
    'incoming release': async ({ spare }) => `incoming release ${await spare.heldFile()}`,
    'incoming delete': async ({ spare }) => `incoming delete ${await spare.file()}`,

    'request list': () => 'request list',
    'request show': ({ request }) => `request show ${request}`,
    'request ask': ({ client }) =>
      `request ask ${client} --due ${NEXT_WEEK} --title ${make.unique('May')} --item Receipts`,
    'request accept': async ({ spare }) => `request accept ${await spare.item()}`,
    'request return': async ({ spare }) => `request return ${await spare.item()} Unsigned`,
    'request remind': async ({ spare }) => `request remind ${await spare.request()}`,
    'request cancel': async ({ spare }) => `request cancel ${await spare.request()}`,
    'request template list': () => 'request template list',
    'request template save': () => `request template save ${make.unique('Monthly')} Receipts`,
    'request template forget': async () =>
      `request template forget ${(await incoming.template()).name}`,
  };
}

export const cliIncomingProbes = ({ client, request, round }: Aim): CommandLine[] => [
  ...[`incoming list --client ${client}`, `incoming list --request ${request}`],
  ...[`request list --client ${client}`, `request list --round ${round}`],
];
