import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { faultList } from '../operator-error.ts';
import { packagePath } from '../package-path.ts';
import { readYaml } from './read-yaml.ts';
import { schemaFaults } from './schema-faults.ts';

type Mapping = Record<string, unknown>;
type Schemas = Record<string, z.ZodType>;

/** Policies that passed their schemas, still in their written form (`ttl: '24h'`). */
export type WrittenPolicies<S extends Schemas> = { [Name in keyof S]: z.input<S[Name]> };

const isMapping = (value: unknown): value is Mapping =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function override(defaults: Mapping, own: Mapping): Mapping {
  const merged = Object.entries(own).map(([key, value]): [string, unknown] => {
    const shipped = defaults[key];
    return [key, isMapping(shipped) && isMapping(value) ? override(shipped, value) : value];
  });
  return { ...defaults, ...Object.fromEntries(merged) };
}

function readMapping(file: string, faults: string[]): Mapping {
  const read = readYaml(file);
  if ('faults' in read) {
    faults.push(...read.faults.map((fault) => `${file}: ${fault}`));
    return {};
  }
  const content = read.content ?? {};
  if (isMapping(content)) return content;
  faults.push(`${file}: expected lines of the form "key: value", with a space after the colon`);
  return {};
}

/** For the slips of which a schema would only say that the type is wrong. */
const explainSlip: z.core.$ZodErrorMap = (issue) => {
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.input === null) {
    return 'has no value; give it one, indent the lines that belong to it, or remove it';
  }
  if (issue.expected !== 'number' || typeof issue.input !== 'string') return undefined;
  const found = JSON.stringify(issue.input);
  return `expected a number with no quotes, leading zeros or marks between thousands; found ${found}`;
};

/** What an editor or a slip makes of a policy's name. A spare copy, as `.bak`, is passed over. */
const OTHER_ENDING = /(\.ya?ml)?(\.(txt|rtf|docx?|odt|json|toml|ini|conf|yam|ymal))?\s*$/;

/** A misnamed file is a fault: ignoring it would leave the operator's rule silently unapplied. */
function findOwnFiles(folder: string, names: string[], faults: string[]): Map<string, string> {
  const files = new Map<string, string>();
  let entries: string[] = [];
  try {
    entries = readdirSync(folder).sort();
  } catch (error) {
    faults.push(`${folder}: cannot be read as a folder: ${(error as Error).message}`);
  }
  for (const entry of entries) {
    const match = /^([^.].*?)\.ya?ml(\.txt)?$/.exec(entry.toLowerCase());
    const file = join(folder, entry);
    if (!match) {
      const stem = entry.toLowerCase().replace(OTHER_ENDING, '');
      if (names.includes(stem)) faults.push(`${file}: save it as plain text, named ${stem}.yaml`);
      continue;
    }
    const name = match[1]!;
    if (!names.includes(name)) {
      faults.push(`${file}: no such policy; expected ${names.map((n) => `${n}.yaml`).join(', ')}`);
    } else if (files.has(name)) {
      faults.push(`${file}: ${files.get(name)} is the same policy; keep one of them`);
    } else {
      files.set(name, file);
    }
  }
  return files;
}

/**
 * Reads `policies/<name>.yaml` for each schema and lays the operator's own folder over them, key by
 * key. Throws one error that lists every fault by file and key.
 */
export function loadPolicies<S extends Schemas>(
  schemas: S,
  ownFolder?: string,
): WrittenPolicies<S> {
  const faults: string[] = [];
  const ownFiles =
    ownFolder === undefined ? undefined : findOwnFiles(ownFolder, Object.keys(schemas), faults);
  const policies: Mapping = {};
  for (const [name, schema] of Object.entries(schemas)) {
    const shippedFile = packagePath('policies', `${name}.yaml`);
    const ownFile = ownFiles?.get(name);
    const own = ownFile === undefined ? {} : readMapping(ownFile, faults);
    policies[name] = override(readMapping(shippedFile, faults), own);
    const { error } = schema.safeParse(policies[name], { error: explainSlip });
    for (const { path, text } of error ? schemaFaults(error) : []) {
      faults.push(`${String(path[0]) in own ? ownFile : shippedFile}: ${text}`);
    }
  }
  if (faults.length > 0) {
    throw faultList('The policies have faults. Mend them and start again:', faults);
  }
  return policies as WrittenPolicies<S>;
}
