import type { Command } from 'commander';
import type { RequestTemplate } from '../../domain/requests/templates.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { counted } from '../../platform/terminal/readable.ts';
import { foldCase } from '../../platform/text/fold-case.ts';
import type { CommandContext } from '../context.ts';
import { wordsOf, type WordsOptions } from '../sending-words.ts';

export function addTemplateCommands(request: Command, { connect, output }: CommandContext): void {
  const template = request.command('template').description('keep checklists to ask with');
  const readAll = async (): Promise<RequestTemplate[]> =>
    (await (await connect()).get<{ templates: RequestTemplate[] }>(['request-templates']))
      .templates;

  template
    .command('save')
    .description('save a checklist, in place of any with the same name')
    .argument('<name>')
    .argument('<item...>', "each thing to send, such as 'Bank statement'")
    .option('--note <text>', 'more for the client to read')
    .action(async (name: string, items: string[], options: WordsOptions) => {
      const saved = await (
        await connect()
      ).post<RequestTemplate>(['request-templates'], { name, items, note: wordsOf(options).note });
      output.result(saved, `Saved ${saved.name}, with ${counted(saved.items.length, 'item')}.`);
    });

  template
    .command('list')
    .description('list them, by name')
    .action(async () =>
      output.list([await readAll()], {
        member: 'templates',
        columns: { NAME: ({ name }) => name, ITEMS: ({ items }) => items.join('; ') },
        whenEmpty: 'No templates. Save one with: talon request template save <name> <item...>',
      }),
    );

  template
    .command('forget')
    .description('forget one; the requests that were made from it stay')
    .argument('<name>')
    .action(async (name: string) => {
      const found = (await readAll()).find((each) => foldCase(each.name) === foldCase(name.trim()));
      if (!found)
        throw new CommandError(
          'unknown-template',
          `No template is named "${name}".`,
          'See them with: talon request template list',
        );
      await (await connect()).delete(['request-templates', found.id]);
      output.result(found, `Forgot ${found.name}.`);
    });
}
