import type { Command } from 'commander';
import type { SavedRules } from '../../domain/batches/saved-rules.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { requireOneOf } from '../arguments.ts';
import type { CommandContext } from '../context.ts';

interface Rule {
  id: string;
  kind: 'pattern' | 'folder';
  text: string;
  words: string;
  createdByName: string | null;
}

function listRules({ patterns, folderNames }: SavedRules): Rule[] {
  return [
    ...patterns.map((rule): Rule => ({
      ...rule,
      kind: 'pattern',
      text: rule.pattern,
      words: rule.pattern,
    })),
    ...folderNames.map((rule): Rule => {
      const whose = rule.client === null ? "nobody's" : `${rule.client} ${rule.clientName}`;
      const words = `${rule.name} -> ${whose}${rule.byLimited ? ' (for the limited alone)' : ''}`;
      return { ...rule, kind: 'folder', text: rule.name, words };
    }),
  ];
}

function findRule(rules: Rule[], given: string): Rule {
  const fold = (text: string): string => text.normalize().trim().toLowerCase();
  const [rule, rival] = rules.filter(({ id, text }) => [id, fold(text)].includes(fold(given)));
  if (rule && !rival) return rule;
  const found = rule ? `Several rules read "${given}", so give an id.` : `No rule is "${given}".`;
  throw new CommandError(
    'unknown-rule',
    found,
    'See the rules and their ids with: talon batch rule list',
  );
}

export function addBatchRuleCommands(batches: Command, { connect, output }: CommandContext): void {
  const rules = batches
    .command('rule')
    .description("the office's saved patterns and folder names, by which files are matched");

  rules
    .command('list')
    .description('list the saved patterns and folder names')
    .action(async () => {
      const api = await connect();
      const saved = await api.get<SavedRules>(['matching-rules']);
      const lines = listRules(saved).map(
        ({ id, kind, words, createdByName }) =>
          `${id}  ${kind.padEnd(7)}  ${words}${createdByName ? `  (saved by ${createdByName})` : ''}`,
      );
      for (const line of lines) output.say(line);
      output.result(saved, ...(lines.length > 0 ? [] : ['No pattern or folder name is saved.']));
    });

  rules
    .command('add-pattern')
    .description("save a pattern, as '*/Act * {code}.pdf'")
    .argument('<pattern>', "* is any text within one name, and {code} is the client's code")
    .action(async (pattern: string) => {
      const api = await connect();
      const saved = await api.post<SavedRules>(['matching-rules'], { patterns: [pattern] });
      output.result(
        saved,
        `The pattern ${pattern} is saved. Try it with: talon batch send <folder> --dry-run`,
      );
    });

  rules
    .command('add-folder')
    .description('say whose a folder of this name is')
    .argument('<name>')
    .argument('[client]')
    .option('--nobody', "it is no client's, as a folder that only sorts files")
    .action(async (given: string, code: string | undefined, { nobody }: { nobody?: true }) => {
      requireOneOf({ '<client>': code !== undefined, '--nobody': nobody });
      const api = await connect();
      const name = given.replace(/\/$/, '');
      if (name.includes('/')) {
        throw new CommandError('usage', `${given} is a path. Give the folder's own name.`);
      }
      const client =
        code === undefined
          ? null
          : await api.get<{ code: string; name: string }>(['clients', code]);
      const folderNames = [{ name, client: client && client.code }];
      const saved = await api.post<SavedRules>(['matching-rules'], { folderNames });
      const whose = client ? `goes to ${client.code} ${client.name}` : "is nobody's";
      output.result(saved, `A folder named ${name} now ${whose}.`);
    });

  rules
    .command('forget')
    .description('forget a saved pattern or folder name')
    .argument('<rule>', 'its id, the pattern or the name')
    .action(async (given: string) => {
      const api = await connect();
      const { id, words } = findRule(
        listRules(await api.get<SavedRules>(['matching-rules'])),
        given,
      );
      await api.delete(['matching-rules', id]);
      output.result({ id, forgotten: true }, `Forgotten: ${words}`);
    });
}
