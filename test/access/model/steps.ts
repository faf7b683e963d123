import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { fileOf, type Office } from '../office.ts';
import type { Client, Invitation, Model, Person, Principal } from './model.ts';

const ROLES = ['viewer', 'sender', 'admin'];
const SENDERS = ['sender', 'admin'];

export interface World {
  office: Office;
  model: Model;
  /** Chooses by the step's next random number. */
  pick: <T>(items: readonly T[]) => T;
  /** Counts an outcome, so that the test can tell that its walks meet them all. */
  saw: (what: string) => void;
  fresh: () => number;
}

/** Calls as a principal, checks the refusal against the model's, and gives any other answer. */
async function attempt({ office, saw }: World, who: Principal, refusal, id: string, input) {
  const answer = await office.as(who.actor)(id, input);
  assert.equal(
    answer.refused?.replace(/^unknown-(client|document|invitation)$/, 'unknown'),
    refusal,
    id,
  );
  saw(refusal ?? id);
  return refusal ? undefined : answer;
}

const someClients = ({ model, pick }: World) =>
  pick([true, true, false])
    ? model.clients.filter((client) => !model.erased.has(client) && pick([true, false]))
    : null;
const codesOf = (clients: Client[] | null) => clients && clients.map(({ code }) => code);

function someAccounts({ pick }: World, client: Client): Person[] | null {
  const chosen = [...client.bound].filter(() => pick([true, false]));
  return chosen.length > 0 ? chosen : null;
}
const idsOf = (people: Person[] | null) => people && people.map(({ telegramId }) => telegramId);

export async function addPrincipal(world: World, isKey: boolean, role: string, clients) {
  const body = { name: 'Somebody', role, clients: codesOf(clients) };
  const made = await world.office.host(isKey ? 'createKey' : 'inviteStaff', { body });
  const { id } = isKey ? made : made.staff;
  const actor = `${isKey ? 'key' : 'staff'}:${id}`;
  world.model.principals.push({ actor, id, isKey, role, clients, gone: false });
}

export async function addClient({ office, model, fresh }: World) {
  const code = `c${fresh()}`;
  const { id } = await office.host('addClient', { body: { code, name: `Firm ${code}` } });
  model.clients.push({ id, code, bound: new Set() });
}

export async function addPerson({ office, model, fresh }: World, client: Client) {
  const telegramId = 1_000_000 + fresh();
  const person = { telegramId, phone: `+7912${telegramId}`, shown: new Set<Invitation>() };
  const { code } = await office.host('inviteAccount', { params: { code: client.code } });
  await office.person(telegramId).show(code);
  model.people.push(person);
  client.bound.add(person);
}

/** Each does one random thing to the product and to the model. */
export const STEPS: Record<string, (world: World) => Promise<unknown>> = {
  hire: (world) =>
    addPrincipal(world, world.pick([true, false]), world.pick(ROLES), someClients(world)),

  async dismiss({ office, model, pick }) {
    const who = pick(model.principals);
    await office.host(who.isKey ? 'revokeKey' : 'removeStaff', { params: { id: who.id } });
    who.gone = true;
  },

  async changeMember(world) {
    const { office, model, pick } = world;
    const who = pick(model.principals.filter(({ isKey, gone }) => !isKey && !gone));
    if (!who) return;
    const params = { id: who.id };
    if (pick([true, false])) {
      who.role = pick(ROLES);
      return office.host('changeRole', { params, body: { role: who.role } });
    }
    who.clients = someClients(world);
    return office.host('limitStaff', { params, body: { clients: codesOf(who.clients) } });
  },

  async nameResponsible(world) {
    const { model, pick } = world;
    const [who, client] = [pick(model.principals), pick(model.clients)];
    const member = pick(model.principals.filter(({ isKey, gone }) => !isKey && !gone));
    const gives = member && !model.reaches(member, client) && who.role !== 'admin';
    const refusal =
      model.refusal(who, SENDERS) ??
      model.refusal(who, SENDERS, client) ??
      (gives ? 'forbidden' : undefined);
    const input = { params: { code: client.code }, body: { responsible: member?.id ?? null } };
    if (await attempt(world, who, refusal, 'setResponsible', input)) client.responsible = member;
  },

  async invite(world) {
    const { model, pick } = world;
    const [maker, client] = [pick(model.principals), pick(model.clients)];
    const phone = pick([undefined, pick(model.people).phone]);
    const input = { params: { code: client.code }, body: { phone: phone?.replace('+7', '8 ') } };
    const refusal = model.refusal(maker, SENDERS, client);
    const made = await attempt(world, maker, refusal, 'inviteAccount', input);
    if (!made) return;
    const { id, code } = made;
    model.invitations.push({ id, code, client, maker, phone, open: true, barred: new Set() });
  },

  async cancel(world) {
    const [who, invitation] = [
      world.pick(world.model.principals),
      world.pick(world.model.invitations),
    ];
    if (!invitation) return;
    const refusal =
      world.model.refusal(who, SENDERS, invitation.client) ??
      (invitation.usedBy && 'invitation-ended');
    const input = { params: { id: invitation.id } };
    if (await attempt(world, who, refusal, 'cancelInvitation', input)) invitation.open = false;
  },

  async show({ office, model, pick, saw }) {
    const [person, invitation] = [pick(model.people), pick(model.invitations.slice(-4))];
    if (!invitation || model.erased.has(invitation.client)) return;
    const outcome = await office.person(person.telegramId).show(invitation.code);
    const [admits, isBound] = [
      model.admits(invitation, person),
      invitation.client.bound.has(person),
    ];
    assert.equal(outcome === 'bound', admits && !isBound && !invitation.phone);
    assert.equal(outcome === 'needs-phone', admits && !isBound && Boolean(invitation.phone));
    if (outcome === 'needs-phone') {
      person.shown.delete(invitation);
      person.shown.add(invitation);
    }
    if (admits && !invitation.phone) model.use(invitation, person);
    saw(outcome);
  },

  async share({ office, model, pick, saw }) {
    const person = pick(model.people.filter(({ shown }) => shown.size > 0));
    if (!person) return;
    const outcomes = await office.person(person.telegramId).share(person.phone.slice(1));
    for (const invitation of [...person.shown].reverse()) {
      if (invitation.phone === person.phone && model.admits(invitation, person)) {
        model.use(invitation, person);
      }
    }
    for (const outcome of outcomes) saw(`phone: ${outcome}`);
  },

  async unbind(world) {
    const { office, model, pick } = world;
    const [who, client] = [pick(model.principals), pick(model.clients)];
    const person = pick([...client.bound]);
    if (!person || model.erased.has(client)) return;
    const params = { code: client.code, account: String(person.telegramId) };
    const isDone = pick([true, false])
      ? await attempt(world, who, model.refusal(who, SENDERS, client), 'unbindAccount', { params })
      : await office.person(person.telegramId).leave(client.id);
    if (isDone) model.unbind(client, person);
  },

  async send(world) {
    const { model, pick } = world;
    const [who, client] = [pick(model.principals), pick(model.clients)];
    const chosen = someAccounts(world, client);
    const added = await attempt(world, who, model.refusal(who, SENDERS, client), 'addDocument', {
      params: { code: client.code },
      query: { name: 'act.pdf', accounts: idsOf(chosen)?.join(',') },
      file: fileOf(randomUUID()),
    });
    if (added)
      model.documents.push({ ...added, client, chosen, recalled: false, everFor: new Set() });
  },

  async sendBatch({ office, model, pick, fresh }) {
    const who = pick(model.principals);
    const name = `${fresh()}-th.pdf`;
    const paths = model.clients.map(({ code }) => `${code}/${name}`);
    await office.sendBatch(office.as(who.actor), `For ${codesOf(model.clients)}`, paths);
    const { documents } = await office.host('listDocuments', { query: { search: name } });
    const wanted = model.clients.filter((client) => !model.refusal(who, SENDERS, client));
    const sent = documents.filter((document) => document.name === name);
    assert.deepEqual(sent.map(({ client }) => client).sort(), codesOf(wanted)!.sort());
    for (const { id, client: code } of sent) {
      const client = wanted.find((each) => each.code === code)!;
      model.documents.push({ id, client, chosen: null, recalled: false, everFor: new Set() });
    }
  },

  async changeDocument(world) {
    const { model, pick } = world;
    const [who, document] = [pick(model.principals), pick(model.documents.slice(-5))];
    if (!document) return;
    const refusal = model.refusal(who, SENDERS, document.client);
    const params = { id: document.id };
    if (pick([true, false, false])) {
      if (await attempt(world, who, refusal, 'recallDocument', { params }))
        document.recalled = true;
      return;
    }
    const chosen = someAccounts(world, document.client);
    const input = { params, body: { accounts: idsOf(chosen) } };
    if (await attempt(world, who, refusal, 'chooseAccounts', input)) document.chosen = chosen;
  },

  async tap({ office, model, pick, saw }) {
    const person = pick(model.people);
    for (const document of model.documents.slice(-5)) {
      const outcome = await office.person(person.telegramId).tap(document.id);
      assert.equal(outcome, model.mayHave(person, document) ? 'issued' : 'no-right');
      saw(outcome);
    }
  },

  async erase(world) {
    const { office, model, pick } = world;
    const [who, client] = [pick(model.principals), pick(model.clients)];
    const refusal = model.refusal(who, ['admin'], client);
    const others = refusal ? [] : model.clients.filter((c) => c !== client && !model.erased.has(c));
    const pages = () => Promise.all(others.map(({ code }) => office.pagesOf(code)));
    const before = await pages();
    const input = { params: { code: client.code }, body: { confirm: client.code } };
    if (!(await attempt(world, who, refusal, 'eraseClient', input))) return;
    assert.deepEqual(await pages(), before, "an erasure changes no other client's pages");
    model.erased.add(client);
    // A person who was erased with it is a new account, which has shown nothing yet.
    for (const { telegramId, shown } of model.people) {
      for (const invitation of [...shown].filter(({ client }) => !model.erased.has(client))) {
        await office.person(telegramId).show(invitation.code);
      }
    }
    await addClient(world);
  },
};
