import { Option, type Command } from 'commander';
import type { Grants } from '../../domain/access/grants.ts';
import { repeated } from '../arguments.ts';
import type { CommandContext } from '../context.ts';
import { leave, type LeavingOptions } from '../leaving/leave.ts';
import { KEY, type Leaver } from '../leaving/leavers.ts';
import { grantsWords } from '../leaving/leaving-words.ts';

/** `staff remove` and `staff grants`, or `key revoke` and `key grants`. */
export function addLeavingCommands(parent: Command, context: CommandContext, leaver: Leaver): void {
  const noun = leaver === KEY ? 'a key' : 'a staff member';
  const idHelp = `from: talon ${leaver.kind} list`;

  parent
    .command(leaver.verb)
    .description(`${leaver.verb} ${noun}, with the open invitations, and show who was let in`)
    .argument('<id>', idHelp)
    .option(
      '--also <grant>',
      'remove too a key or a member (its id) or an account (<client>:<account>); repeatable',
      repeated,
    )
    .addOption(new Option('--also-all', 'remove too all that were let in').conflicts('also'))
    .addOption(
      new Option('--keep-all', 'keep all that were let in; do not ask').conflicts([
        'also',
        'alsoAll',
      ]),
    )
    .option('--successor <member>', 'who takes over the clients of the members removed')
    .action((id: string, options: LeavingOptions) => leave(context, leaver, id, options));

  parent
    .command('grants')
    .description(
      `show the keys, members and accounts that ${noun} let in, even once ${leaver.done}`,
    )
    .argument('<id>', idHelp)
    .action(async (id: string) => {
      const api = await context.connect();
      const given = await api.get<Grants>([leaver.collection, id, 'grants']);
      context.output.result(given, ...grantsWords(leaver, id, given));
    });
}
