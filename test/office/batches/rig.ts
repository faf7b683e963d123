import { hash } from 'node:crypto';
import { sql } from 'slonik';
import { talonWith } from '../../cli/run-talon.ts';
import { call, createApi } from '../../support/api.ts';
import type { Stack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';

/** Contents by path. */
export type Files = Record<string, string>;

/** Files whose content does not matter. Each has its own. */
export const filesAt = (...paths: string[]): Files =>
  Object.fromEntries(paths.map((path) => [path, path]));

/** For each file of a plan, the client who gets it, or why nobody does. */
export const whereTo = ({ files }: any) => files.map((file: any) => file.reason ?? file.client);

/** The steps of a batch through the real API. */
export function batchRig(stack: Stack) {
  const { api, database } = stack;
  const envOf = (key = stack.apiKey) => ({ TALON_URL: stack.publicUrl, TALON_API_KEY: key });
  const talon = talonWith(envOf(), stack.dir);

  const offer = (files: Files, choices = {}) => ({
    files: Object.entries(files).map(([path, content]) => ({
      path,
      size: Buffer.byteLength(content),
      sha256: hash('sha256', content),
    })),
    ...choices,
  });
  const postBytes = (path: string, body: string) =>
    call(`${stack.publicUrl}/api/v1${path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${stack.apiKey}` },
      body,
    });
  const plan = async (files: Files, choices?: object, caller = api) =>
    (await caller.post('/batch-plans', offer(files, choices))).body;
  const open = async (files: Files, choices?: object) =>
    (await api.post('/batches', { name: 'March', ...offer(files, choices) })).body;

  return {
    ...{ stack, envOf, talon, offer, postBytes, plan, open },
    json: async (...args: string[]) => JSON.parse((await talon(...args, '--json')).stdout),
    dryRun: async (files: Files, choices?: object) =>
      (await plan(files, choices)).files.map((file: any) => file.reason ?? file.verdict),
    documentsOf: async (code: string) =>
      (await api.get(`/documents?client=${code}`)).body.documents,

    async addClients(names: Record<string, string>) {
      for (const [code, name] of Object.entries(names)) await api.post('/clients', { code, name });
    },

    async limitedKey(...clients: string[]) {
      const { key } = (await api.post('/keys', { name: 'Branch', role: 'sender', clients })).body;
      return { key: key as string, api: createApi(stack.publicUrl, key) };
    },

    /** The saved rules, as text, which are then forgotten so that they steer no other test. */
    async takeRules() {
      const { patterns, folderNames } = (await api.get('/matching-rules')).body;
      for (const { id } of [...patterns, ...folderNames]) await api.delete(`/matching-rules/${id}`);
      return [
        ...patterns.map(({ pattern }: any) => pattern),
        ...folderNames.map(({ name, client }: any) => `${name}: ${client}`),
      ].sort();
    },

    async upload(files: Files, choices?: object) {
      const { batch, files: planned } = await open(files, choices);
      for (const { number, path, verdict } of planned) {
        if (verdict === 'send')
          await postBytes(`/batches/${batch.id}/files/${number}`, files[path]);
      }
      return batch.id as string;
    },

    /** Sends a batch, and moves the end of its undo window to now. */
    async release(id: string) {
      await api.post(`/batches/${id}/send`);
      await database.query(sql.unsafe`update batches set release_at = now() where id = ${id}`);
      return waitFor(async () => {
        const { body } = await api.get(`/batches/${id}`);
        return body.state === 'released' && body;
      }, 'the release');
    },
  };
}

export type BatchRig = ReturnType<typeof batchRig>;
