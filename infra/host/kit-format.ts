import { hash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { parse, stringify, YAMLParseError } from 'yaml';
import { z } from 'zod';
import { OperatorError } from '../../services/platform/operator-error.ts';

const VERSION = 1;
const MAX_BYTES = 1024 * 1024;
const HEADER = `# Talon's recovery kit. With the backup repository, it brings the appliance back on a new host:
#   ./bootstrap.sh --restore <this file>
# It holds every key. Keep it off the host and apart from the backups, and do not edit it.
`;

const texts = z.record(z.string(), z.string());
const contents = z.object({
  settings: texts,
  secrets: texts,
  /** The operator's own files, by name. A name cannot lead out of the folder. */
  policies: z.record(z.string().regex(/^\w[\w.-]*$/), z.string()),
});
export type Kit = z.output<typeof contents>;

export function kitChecksum({ settings, secrets, policies }: Kit): string {
  const sorted = [settings, secrets, policies].map((part) =>
    Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)),
  );
  return hash('sha256', JSON.stringify(sorted));
}

/** Each value is one quoted line of ASCII, which no line end, trimming or code page can alter. */
export function formatKit(kit: Kit): string {
  const document = { talonRecoveryKit: VERSION, ...kit, checksum: kitChecksum(kit) };
  const style = { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' } as const;
  const text = stringify(document, { ...style, doubleQuotedAsJSON: true, lineWidth: 0 });
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return HEADER + text.replace(/[^ -~\n]/g, escaped);
}

/** No message quotes the file, since any line of it may be a secret. */
export async function readKit(file: string): Promise<Kit> {
  const refusal = (found: string, advice = 'Use an untouched copy.') =>
    new OperatorError(`${file} ${found}. ${advice}`);
  const notKit = refusal('is not a recovery kit', 'Expected a copy of recovery-kit.yaml.');

  const facts = await stat(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw refusal(`cannot be read (${code})`, 'Check the path.');
  });
  if (!facts.isFile() || facts.size > MAX_BYTES) throw notKit;
  const bytes = await readFile(file);
  let document: unknown;
  try {
    document = parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes), {
      logLevel: 'error',
    });
  } catch (error) {
    if (error instanceof TypeError) throw refusal('is not UTF-8 text', 'Save it as UTF-8.');
    const line = error instanceof YAMLParseError ? error.linePos?.[0].line : undefined;
    throw refusal(line ? `is damaged at line ${line}` : 'is damaged');
  }

  const { data: head } = z
    .object({ talonRecoveryKit: z.int(), checksum: z.unknown().optional() })
    .safeParse(document);
  if (!head) throw notKit;
  if (head.talonRecoveryKit !== VERSION) {
    throw refusal(`has format ${head.talonRecoveryKit}; expected ${VERSION}`, 'Type: git pull');
  }
  if (head.checksum === undefined) throw refusal('is cut short: its last line is missing');
  const { data: kit } = contents.safeParse(document);
  if (kit && kitChecksum(kit) === head.checksum) return kit;
  throw refusal(
    'was edited or damaged: its checksum does not match',
    'Use an untouched copy, and change a setting with a flag.',
  );
}
