import { setTimeout as sleep } from 'node:timers/promises';
import type { Stack } from '../../support/stack.ts';
import { Account } from './account.ts';
import { diceFor } from './dice.ts';
import { isDelivered, runErrand } from './errand.ts';
import type { Errand, Manner, Witnessed } from './evidence.ts';
import { Staff } from './staff.ts';

interface Client {
  code: string;
  accounts: Account[];
}

const ACCOUNTS_OF_A_CLIENT = 5;
const SMALL = { bytes: [1_000, 60_000], manners: { resumes: 88, races: 10, leaves: 2 } } as const;
/** More than the buffers between the issuer and a slow reader, so that a fault cuts it. */
const LARGE = {
  bytes: [1_000_000, 3_000_000],
  manners: { resumes: 40, 'gives-up': 20, races: 20, 'goes-silent': 15, leaves: 5 },
} as const;
const LARGE_EVERY = 6;
/** Of every five that are sent, small or large, one is a bundle, and every other bundle has a recall. */
const BUNDLE_EVERY = 5;
const MAX_UPLOAD_PAUSE_MS = 600;

/** Staff who upload, and clients who fetch. It notes what they really got. */
export class Traffic {
  readonly staff: Staff;
  readonly errands: Errand[] = [];
  readonly invitations: string[] = [];
  readonly running = new Set<Promise<unknown>>();
  deliveries = 0;
  readonly #stack: Stack;
  readonly #seed: number;
  readonly #clients: Client[] = [];
  /** Apart from the others, so that its taps never queue behind theirs in Telegram. */
  #prober: Client;
  #documents = 0;
  #probes = 0;

  constructor(stack: Stack, seed: number) {
    this.#stack = stack;
    this.#seed = seed;
    this.staff = new Staff(stack);
  }

  async enrol(clients: number) {
    this.#prober = await this.#addClient(0, 1);
    for (let number = 1; number <= clients; number++) {
      this.#clients.push(await this.#addClient(number, ACCOUNTS_OF_A_CLIENT));
    }
  }

  /** Starts one more document or bundle on its way to all the accounts of a client. */
  send() {
    const number = this.#documents++;
    const dice = diceFor(this.#seed, 'document', number);
    const client = this.#clients[dice.between(0, this.#clients.length - 1)];
    const { bytes, manners } = number % LARGE_EVERY === 0 ? LARGE : SMALL;
    const sizeBytes = dice.between(bytes[0], bytes[1]);
    const upload = [
      client.code,
      `${number}`,
      sizeBytes,
      dice.between(0, MAX_UPLOAD_PAUSE_MS),
    ] as const;
    const recallAfterMs = number % (2 * BUNDLE_EVERY) === 0 ? dice.between(500, 3_000) : undefined;
    const sending =
      number % BUNDLE_EVERY === 0
        ? this.staff.sendBundle(...upload, recallAfterMs)
        : this.staff.sendDocument(...upload);
    const work = sending
      .then((document) =>
        Promise.all([
          document.recalling,
          ...client.accounts.map(async (account, index) => {
            const own = diceFor(this.#seed, 'errand', number, index);
            await sleep(own.between(0, 1_500));
            this.#note(await runErrand(account, document, own.pick<Manner>(manners), own));
          }),
        ]),
      )
      .finally(() => this.running.delete(work));
    this.running.add(work);
  }

  /** Whether a new document goes all the way: upload, tap, page, claim and download. */
  async probe() {
    const document = await this.staff.sendDocument(
      this.#prober.code,
      `probe-${this.#probes++}`,
      10_000,
      0,
    );
    const errand = await runErrand(this.#prober.accounts[0], document, 'resumes', diceFor());
    this.#note(errand);
    return isDelivered(errand);
  }

  async chats(): Promise<Witnessed['chats']> {
    const chats = {};
    for (const account of [this.#prober, ...this.#clients].flatMap(({ accounts }) => accounts)) {
      chats[account.chat.telegramId] = await account.notices();
    }
    return chats;
  }

  #note(errand: Errand) {
    this.errands.push(errand);
    if (isDelivered(errand)) this.deliveries += 1;
  }

  async #addClient(number: number, size: number) {
    const { api } = this.#stack;
    const client: Client = { code: `soak-${number}`, accounts: [] };
    await api.post('/clients', { code: client.code, name: `Example Client ${number}` });
    for (let index = 0; index < size; index++) {
      const { code } = (await api.post(`/clients/${client.code}/invitations`)).body;
      const account = new Account(this.#stack, 6_000_000_000 + number * 100 + index);
      await account.chat.send(`/start ${code}`);
      this.invitations.push(code);
      client.accounts.push(account);
    }
    return client;
  }
}
