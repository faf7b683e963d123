import { join } from 'node:path';
import { shellWord } from '../../services/platform/text/shell-word.ts';
import type { LocalStack } from './local-stack.ts';
import type { SamplePass } from './samples/pass.ts';
import { SAMPLE_CLIENTS, SAMPLE_STAFF } from './samples/sample-data.ts';

export const SHELL_FILE = 'talon.sh';

/** Points a shell's `talon` at this demo, so that the API key never has to be printed. */
export function shellSetup({ access, placement }: LocalStack): string {
  const variables = {
    TALON_URL: access.publicUrl,
    TALON_API_KEY: access.apiKey,
    ...(access.certificateFile && { NODE_EXTRA_CA_CERTS: access.certificateFile }),
  };
  const cli = [process.execPath, placement.script('services/cli/main')].map(shellWord).join(' ');
  return [
    ...Object.entries(variables).map(([name, value]) => `export ${name}=${shellWord(value)}`),
    `talon() { ${cli} "$@"; }\n`,
  ].join('\n');
}

export function welcome({ access, site }: LocalStack, signInUrl: string, pass: SamplePass): string {
  const selfSigned = '\n    The certificate is self-signed, so the browser will warn you once.';
  return `
Talon is ready.

  As a client, open the chat:  ${access.simulatorUrl}
    Accept the invitation, tap a document, download it, then try the same link again.
    Links lead to ${access.publicUrl}${access.publicUrl.startsWith('https:') ? selfSigned : ''}

  As a client with e-mail, choose "A client with e-mail" in the chat, and follow the invitation.

  As a client with a pass, open:  ${pass.url}
    The PIN is ${pass.pin}.

  As the office, open the console:  ${signInUrl}
    It works once, for 10 minutes. For another, send /login in the chat as "${SAMPLE_STAFF.label.en}".

  Or in another terminal:
    . ${shellWord(join(site.dir, SHELL_FILE))}
    talon send ${SAMPLE_CLIENTS[0]!.code} <any file>
    talon status
    talon --help

  On call: choose "On call" in the chat, and hijack the webhook.

  Addresses and keys: ${site.stackFile}
  Logs:               ${access.logsDir}

Ctrl-C stops everything. The data stays for the next start.`;
}
