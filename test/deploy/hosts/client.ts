import { randomBytes, randomInt } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createChat } from '../../support/chat.ts';
import { buttonsOf, tapForLink } from '../../support/deliveries.ts';
import { download, sha256 } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { TELEGRAM_URL, type Layout } from '../rig/layout.ts';
import type { Vps } from './vps.ts';

export const PATIENCE_MS = 600_000;

export const talonJson = async (vps: Vps, words: string) =>
  JSON.parse(await vps.run(`talon ${words} --json`));

export const newChat = (root = TELEGRAM_URL) => createChat(root, randomInt(5e9, 6e9));

/** The trial client of docs/install.md, with the documents that they have been sent. */
export function createClient({ dir }: Layout) {
  const chat = newChat();
  const sent: { id: string; hash: string }[] = [];
  return {
    chat,
    async invite(vps: Vps) {
      await vps.run('talon client add trial Trial Client');
      await chat.send(`/start ${(await talonJson(vps, 'invite trial')).code}`);
    },
    /** Waits for the bot to announce it. */
    async send(vps: Vps) {
      const [name, bytes] = [`act-${sent.length}.pdf`, randomBytes(3_000_000)];
      await writeFile(join(dir, name), bytes);
      await vps.put(join(dir, name), '/root');
      const [{ id }] = (await talonJson(vps, `send trial ${name}`)).documents;
      const buttons = async () => (await chat.messages()).flatMap(buttonsOf);
      const announced = async () => JSON.stringify(await buttons()).includes(id);
      await waitFor(announced, `the notice of ${name}`, PATIENCE_MS);
      sent.push({ id, hash: sha256(bytes) });
    },
    /** Takes a new link to each document, and says whether all arrived whole. */
    async downloadsAll() {
      for (const { id, hash } of sent) {
        const { url } = await tapForLink(chat, `doc:${id}`);
        if (sha256(await download(url)) !== hash) return false;
      }
      return sent.length > 0;
    },
  };
}
export type Client = ReturnType<typeof createClient>;
