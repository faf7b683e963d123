import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer } from '../../support/api.ts';
import { bundleOf } from '../../support/bundle-in-memory.ts';
import type { Stack } from '../../support/stack.ts';
import { sha256 } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import type { File } from './download-manager.ts';
import { PATIENCE_MS, type SoakDocument } from './errand.ts';
import type { Upload } from './evidence.ts';

/** The shares of a bundle's documents. A client who gives up early still has the first. */
const SHARES = [0.02, 0.58, 0.4];

/** Calls the API until it succeeds, and gives the answer's body. */
const insist = (what: string, call: () => Promise<Answer>) =>
  waitFor(
    async () => {
      const { status, body } = await call();
      if (status >= 300) throw new Error(`The API answered ${status}`);
      return body;
    },
    what,
    PATIENCE_MS,
  );

/** Staff who upload and recall, and note what was acknowledged. */
export class Staff {
  readonly uploads: Upload[] = [];
  readonly #stack: Stack;

  constructor(stack: Stack) {
    this.#stack = stack;
  }

  async sendDocument(
    code: string,
    label: string,
    sizeBytes: number,
    pauseMs: number,
  ): Promise<SoakDocument> {
    const { id, name, bytes } = await this.#upload(code, label, sizeBytes, pauseMs);
    const file = { sizeBytes, sha256: sha256(bytes), documents: [{ id, end: sizeBytes }] };
    return { key: id, name, file };
  }

  /** With `recallAfterMs`, its last document is recalled while clients are fetching it. */
  async sendBundle(
    code: string,
    label: string,
    sizeBytes: number,
    pauseMs: number,
    recallAfterMs?: number,
  ) {
    const { api } = this.#stack;
    const title = `act-${label}`;
    const { id } = await insist('a sending', () =>
      api.post(`/clients/${code}/sendings`, { title }),
    );
    const documents = [];
    for (const [place, share] of SHARES.entries()) {
      const size = Math.ceil(share * sizeBytes);
      documents.push(
        await this.#upload(code, `${label}-${place}`, size, pauseMs / 3, { sending: id }),
      );
    }
    await insist('its closing', () => api.post(`/sendings/${id}/close`));

    const bundle: SoakDocument = {
      key: `all:${id}`,
      name: `${title}.zip`,
      file: await this.#archive(documents),
    };
    if (recallAfterMs === undefined) return bundle;
    bundle.rest = await this.#archive(documents.slice(0, -1));
    bundle.recalling = sleep(recallAfterMs).then(async () => {
      await insist('a recall', () => api.post(`/documents/${documents.at(-1).id}/recall`));
      bundle.isRecalled = true;
    });
    return bundle;
  }

  async #archive(documents: { id: string; name: string; bytes: Buffer }[]): Promise<File> {
    const { read, sizeBytes, entries } = bundleOf(documents, this.#stack.office.timeZone);
    return {
      sizeBytes,
      sha256: sha256(await read(0, sizeBytes)),
      documents: entries.map((entry, place) => ({
        id: documents[place].id,
        end: entry.start + entry.sizeBytes,
      })),
    };
  }

  /** Pauses halfway, so that faults find uploads under way. */
  async #upload(code: string, label: string, sizeBytes: number, pauseMs: number, query = {}) {
    const bytes = randomBytes(sizeBytes);
    const name = `act-${label}.pdf`;
    async function* halves() {
      yield bytes.subarray(0, sizeBytes >> 1);
      await sleep(pauseMs);
      yield bytes.subarray(sizeBytes >> 1);
    }
    const { id, createdAt } = await insist(`the upload of ${name}`, () =>
      this.#stack.api.upload(code, name, halves(), query),
    );
    this.uploads.push({ id, sha256: sha256(bytes) });
    return { id, name, bytes, createdAt };
  }
}
