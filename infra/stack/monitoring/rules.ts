import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { schemaFaults } from '../../../services/platform/config/schema-faults.ts';
import { faultList } from '../../../services/platform/operator-error.ts';
import { packagePath } from '../../../services/platform/package-path.ts';
import {
  LANGUAGES,
  type Language,
  type Translated,
} from '../../../services/platform/text/language.ts';

/** Only what the description touches. promtool judges the rest. */
const rule = z.looseObject({
  alert: z.string().optional(),
  expr: z.string(),
  for: z.string().optional(),
  annotations: z.record(z.string(), z.string()).optional(),
});
const ruleFile = z.strictObject({
  groups: z.array(z.looseObject({ name: z.string(), rules: z.array(rule) })),
});
const messageFile = z.record(
  z.string(),
  z.strictObject({
    summary: z.string(),
    impact: z.string(),
    action: z.string(),
    resolved: z.string(),
  }),
);

export type RuleGroup = z.output<typeof ruleFile>['groups'][number];

/** The folder `rules/`. */
export interface Rules {
  /** Each `*.rules.yaml` and `*.test.yaml` as it is written, by name. */
  files: Record<string, string>;
  groups: RuleGroup[];
  /** By alert name. */
  messages: Translated<z.output<typeof messageFile>>;
}

/** Throws one error for all the files that cannot be read as rules or messages. */
export function loadRules(folder: string = packagePath('rules')): Rules {
  const faults: string[] = [];
  const text = (name: string): string => readFileSync(join(folder, name), 'utf8');
  function read<T>(name: string, schema: z.ZodType<T>): T | undefined {
    try {
      const { data, error } = schema.safeParse(parse(text(name)));
      if (error) faults.push(...schemaFaults(error).map((fault) => `${name}: ${fault.text}`));
      return data;
    } catch (error) {
      faults.push(`${name}: ${(error as Error).message.split('\n')[0]}`);
      return undefined;
    }
  }

  const names = globSync('*.{rules,test}.yaml', { cwd: folder }).sort();
  const groups = names
    .filter((name) => name.endsWith('.rules.yaml'))
    .flatMap((name) => read(name, ruleFile)?.groups ?? []);
  const messages = Object.fromEntries(
    LANGUAGES.map((language) => [language, read(`messages/${language}.yaml`, messageFile)]),
  ) as Rules['messages'];
  if (faults.length > 0) throw faultList(`The alert rules in ${folder} have faults:`, faults);
  return { files: Object.fromEntries(names.map((name) => [name, text(name)])), groups, messages };
}

/** The groups, with each alert's message among its annotations. */
export function wordedGroups({ groups, messages }: Rules, language: Language): RuleGroup[] {
  return groups.map((group) => ({
    ...group,
    rules: group.rules.map((rule) =>
      rule.alert === undefined
        ? rule
        : { ...rule, annotations: { ...rule.annotations, ...messages[language][rule.alert] } },
    ),
  }));
}
