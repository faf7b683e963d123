import { hash, randomBytes, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { Registry } from 'prom-client';
import { sql } from 'slonik';
import { POLICY_SCHEMAS } from '../../infra/stack/policies.ts';
import { findPrincipal, HOST } from '../../services/domain/access/principal.ts';
import { releaseBatches } from '../../services/domain/batches/release-batches.ts';
import { rememberAccount } from '../../services/domain/directory/remember-account.ts';
import { leaveClient } from '../../services/domain/directory/unbind.ts';
import { readInbox } from '../../services/domain/documents/inbox.ts';
import {
  acceptByPhone,
  acceptInvitation,
} from '../../services/domain/invitations/accept-invitation.ts';
import { issueLink, settleMessage } from '../../services/domain/links/issuing/issue-link.ts';
import { createFileBlobs } from '../../services/domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../../services/domain/store/encryption/encrypted-store.ts';
import { createCaller } from '../../services/office/console/caller.ts';
import { createOfficeMetrics } from '../../services/office/metrics.ts';
import { problemOfRefusal } from '../../services/office/refusal-problems.ts';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import { shippedTerms } from '../support/deliveries.ts';
import { heldBy, temporaryDir, type Lifetime } from '../support/lifetime.ts';
import { TEST_OFFICE } from '../support/stack.ts';

const REQUESTER = { address: '192.0.2.1', userAgent: 'test' };

export const fileOf = (text: string) => ({
  chunks: Readable.from([Buffer.from(text)]),
  declaredBytes: Buffer.byteLength(text),
});

/** The office's operations and the bot's side of the domain, in this process, each in its own role. */
export async function openOffice(t: Lifetime, { owner, connectAs }) {
  const [database, bot] = [await connectAs('talon_office'), await connectAs('talon_bot')];
  const written = loadPolicies(POLICY_SCHEMAS);
  const policy = (name: string) => POLICY_SCHEMAS[name].parse(written[name]);
  const blobs = createFileBlobs(await temporaryDir(heldBy(t)));
  const parts: any = {
    database,
    store: createDocumentStore({ blobs, documentKey: randomBytes(32) }),
    limits: { policy: { maxSize: 1e6, keepFree: 0 }, freeBytes: blobs.freeBytes },
    invitations: policy('invitations'),
    passes: policy('inbox').pass,
    batches: { ...policy('batches'), undoWindow: 0 },
    reminders: policy('reminders'),
    botUrl: 'https://t.me/example_bot',
    publicUrl: 'https://talon.example.com',
    office: TEST_OFFICE,
    metrics: createOfficeMetrics(new Registry()),
  };
  const terms = { ...shippedTerms(), reissueCount: 1e6 };

  /** Calls an operation. A refusal is answered as `{ refused: <kind of problem> }`. */
  const as =
    (actor: string) =>
    async (id, input = {}): Promise<any> => {
      const principal = actor === HOST.actor ? HOST : await findPrincipal(database, actor);
      if (!principal) return { refused: 'unauthorized' };
      try {
        return (await createCaller(parts, principal, REQUESTER).call(id, input)) ?? {};
      } catch (error) {
        const problem = problemOfRefusal(error);
        if (!problem) throw error;
        return { refused: problem.kind };
      }
    };
  const host = as(HOST.actor);

  function person(telegramId: number, name = `Person ${telegramId}`) {
    const idOf = async () =>
      (await rememberAccount(bot, { telegramId, name, username: null, language: 'en' })).id;
    return {
      telegramId,
      idOf,
      async show(code: string) {
        const presented = { accountId: await idOf(), code, updateId: 1 };
        return (await acceptInvitation(bot, presented, parts.invitations)).outcome;
      },
      async share(phone: string) {
        const acceptances = await acceptByPhone(bot, { accountId: await idOf(), phone });
        return acceptances.map(({ outcome }) => outcome);
      },
      leave: async (clientId: string) => leaveClient(bot, { accountId: await idOf(), clientId }),
      async inbox() {
        const ids: string[] = [];
        const accountId = await idOf();
        for (let cursor; ;) {
          const page = await readInbox(bot, { accountId, cursor });
          ids.push(...page.entries.map(({ id }) => id));
          if (!(cursor = page.older)) return ids;
        }
      },
      async tap(documentId: string) {
        const request = { accountId: await idOf(), documentId, requestKey: randomUUID(), terms };
        const issuance = await issueLink(bot, request);
        if (issuance.kind === 'issued') await settleMessage(bot, issuance.link.id, 1);
        return issuance.kind;
      },
    };
  }

  /** Opens a batch and fills it. Each file's bytes are its path and `edition`. */
  async function fillBatch(call, name: string, files: (string | any)[], edition = '') {
    const offered = files.map((file) => (typeof file === 'string' ? { path: file } : file));
    const described = offered.map((file) => ({
      ...file,
      size: Buffer.byteLength(file.path + edition),
      sha256: hash('sha256', file.path + edition),
    }));
    const plan = await call('openBatch', { body: { name, files: described, changed: 'replace' } });
    for (const { number, path, verdict } of plan.files ?? []) {
      if (verdict !== 'send') continue;
      const params = { id: plan.batch.id, number };
      await call('uploadBatchFile', { params, file: fileOf(path + edition) });
    }
    return plan;
  }

  return {
    database,
    countFiles: async () => (await Array.fromAsync(blobs.list())).length,
    as,
    host,
    person,
    fillBatch,
    async sendBatch(call, name: string, files: (string | any)[], edition = '') {
      const plan = await fillBatch(call, name, files, edition);
      if (plan.batch) await call('sendBatch', { params: { id: plan.batch.id } });
      await releaseBatches(database, new AbortController().signal);
      return plan;
    },

    /** All that the pages of one client show, to the whole office and to those limited to it. */
    async pagesOf(code: string) {
      const params = { code };
      const query = { client: code, limit: 1_000 };
      const client = await host('getClient', { params });
      const { documents } = await host('listDocuments', { query });
      const limited = createCaller(
        parts,
        { ...HOST, actor: 'reader', clientIds: [client.id] },
        REQUESTER,
      );
      const records = [];
      for (const { id } of documents) {
        const record = await host('getDeliveryRecord', { params: { id } });
        const links = await host('listLinks', { params: { id } });
        records.push({ ...record, madeAt: undefined, links });
      }
      return {
        client,
        documents,
        records,
        accounts: await host('listAccounts', { params }),
        invitations: await host('listClientInvitations', { params }),
        board: await host('readBoard', { query }),
        journal: await host('readJournal', { query }),
        batches: await limited.call('listBatches'),
        calls: await limited.call('readCallList'),
      };
    },

    /** The Telegram ids of the accounts that a notice of each kind was owed to. */
    noticesOf: (condition) =>
      owner.anyFirst(sql.unsafe`
        select distinct telegram_id from notices n join accounts a on a.id = account_id
        where ${condition} order by 1
      `),
  };
}

export type Office = Awaited<ReturnType<typeof openOffice>>;
