import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import type { z } from 'zod';
import { faultList } from './operator-error.ts';
import { packagePath } from './package-path.ts';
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
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
    const document = parseDocument(text);
    faults.push(...document.errors.map(({ message }) => `${file}: ${message.split(':\n')[0]}`));
    if (document.errors.length > 0) return {};
    const content: unknown = document.toJS() ?? {};
    if (isMapping(content)) return content;
    faults.push(`${file}: expected lines of the form "key: value"`);
  } catch (error) {
    faults.push(`${file}: cannot be read as UTF-8 text: ${(error as Error).message}`);
  }
  return {};
}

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
    if (!match) continue;
    const [name, file] = [match[1]!, join(folder, entry)];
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
    const { error } = schema.safeParse(policies[name]);
    for (const { path, text } of error ? schemaFaults(error) : []) {
      faults.push(`${String(path[0]) in own ? ownFile : shippedFile}: ${text}`);
    }
  }
  if (faults.length > 0) {
    throw faultList('The policies have faults. Mend them and start again:', faults);
  }
  return policies as WrittenPolicies<S>;
}
