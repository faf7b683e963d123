import type { Grants } from '../../domain/access/grants.ts';
import type { InvitationRecord } from '../../domain/invitations/open-invitations.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { CommandContext } from '../context.ts';
import { findOptionalMemberId } from '../find-member.ts';
import type { OfficeApi, Wire } from '../office-api.ts';
import { askGrants, askSuccessor } from './ask-choices.ts';
import { listGrants, pickGrants, type Granted } from './grant-list.ts';
import { MEMBER, reviewAdvice, type Leaver } from './leavers.ts';
import { leavingWords } from './leaving-words.ts';

export interface LeavingOptions {
  also?: string[];
  alsoAll?: true;
  keepAll?: true;
  successor?: string;
}

const granted = ({ keys, staff, accounts }: Granted): Granted => ({ keys, staff, accounts });

const readGrants = (api: OfficeApi, { collection }: Leaver, id: string): Promise<Grants> =>
  api.get<Grants>([collection, id, 'grants']);

/** Read beforehand, since the key that this command uses may be among those that end. */
async function invitationsMadeBy(
  api: OfficeApi,
  actors: ReadonlySet<string>,
): Promise<Wire<InvitationRecord>[]> {
  const made = [];
  for await (const page of api.pages<InvitationRecord>(['invitations'], 'invitations')) {
    made.push(...page.filter(({ createdBy }) => actors.has(createdBy)));
  }
  return made;
}

/** Removes a member or revokes a key, with the chosen ones of its grants, in one commit. */
export async function leave(
  { connect, output }: CommandContext,
  leaver: Leaver,
  id: string,
  options: LeavingOptions,
): Promise<void> {
  const api = await connect();
  const result = { id, [leaver.done]: true };
  const hasChosen = Boolean(options.also ?? options.alsoAll);
  const given = await readGrants(api, leaver, id);
  if (given.hasLeft && leaver === MEMBER && !hasChosen) {
    const found = `Staff member ${id} (${given.name}) is removed already.`;
    throw new CommandError('unknown-staff', found, reviewAdvice(leaver, id));
  }

  let successor = await findOptionalMemberId(api, options.successor);
  let handles = options.alsoAll ? listGrants(given).map(({ handle }) => handle) : options.also;
  const asks = !hasChosen && !options.keepAll && output.isInteractive();
  if (asks) handles = await askGrants(output, given);
  const removed = pickGrants(given, handles ?? [], reviewAdvice(leaver, id));
  const [keys, staff] = [removed.keys.map(({ id }) => id), removed.staff.map(({ id }) => id)];
  let clientCount = given.responsibleFor;
  for (const staffId of staff)
    clientCount += (await readGrants(api, MEMBER, staffId)).responsibleFor;
  if (asks && clientCount > 0) successor ??= await askSuccessor(api, output, clientCount);
  const actors = new Set([
    `${leaver.kind}:${id.toLowerCase()}`,
    ...keys.map((keyId) => `key:${keyId}`),
    ...staff.map((staffId) => `staff:${staffId}`),
  ]);
  if (successor !== undefined && actors.has(`staff:${successor}`)) {
    const found = 'The successor is among those who would be removed. Nothing was changed.';
    throw new CommandError('usage', found, 'Name a member who stays.');
  }

  const cancelledInvitations = await invitationsMadeBy(api, actors);
  const accounts = removed.accounts.map(({ client, account }) => ({ client, account }));
  const ending = { keys, staff, accounts, successor };
  const kept = granted(await api.post<Grants>([leaver.collection, id, leaver.ending], ending));

  const grants = { removed, kept, cancelledInvitations };
  const keptCount = listGrants(kept).length;
  const hadGrants = keptCount + listGrants(removed).length + cancelledInvitations.length > 0;
  output.result(
    { ...result, ...(hadGrants && { grants }) },
    ...leavingWords(leaver, id, given, { ...grants, clientCount, successor }),
  );
  if (options.alsoAll && keptCount > 0) {
    output.warn('It let more in while this command ran. Run the command again to remove them.');
    process.exitCode = 1;
  }
}
