// Who may read and receive what. It is written from the manual, and shares no code with the product.

export interface Client {
  id: string;
  code: string;
  responsible?: Principal;
  bound: Set<Person>;
}
export interface Principal {
  actor: string;
  id: string;
  isKey: boolean;
  role: string;
  clients: Client[] | null;
  gone: boolean;
}
export interface Person {
  telegramId: number;
  phone: string;
  shown: Set<Invitation>;
}
export interface Invitation {
  id: string;
  code: string;
  client: Client;
  maker: Principal;
  phone?: string;
  open: boolean;
  usedBy?: Person;
  barred: Set<Person>;
}
export interface Document {
  id: string;
  client: Client;
  chosen: Person[] | null;
  recalled: boolean;
  /** All who have had the right to it, and so may have been told of it. */
  everFor: Set<Person>;
}

export class Model {
  clients: Client[] = [];
  principals: Principal[] = [];
  people: Person[] = [];
  invitations: Invitation[] = [];
  documents: Document[] = [];
  erased = new Set<Client>();

  reaches(who: Principal, client: Client) {
    if (who.gone || this.erased.has(client)) return false;
    return who.clients === null || who.clients.includes(client) || client.responsible === who;
  }

  /** The refusal of a call that needs one of these roles, on a client if it names one. */
  refusal(who: Principal, roles: string[], client?: Client) {
    if (who.gone) return 'unauthorized';
    if (!roles.includes(who.role) || (!client && who.clients !== null)) return 'forbidden';
    return client && !this.reaches(who, client) ? 'unknown' : undefined;
  }

  mayHave(person: Person, { client, chosen, recalled }: Document) {
    const isChosen = chosen === null || chosen.includes(person);
    return !this.erased.has(client) && !recalled && client.bound.has(person) && isChosen;
  }

  /** Whether the invitation lets the person in, given the right number if it wants one. */
  admits({ open, barred, client }: Invitation, person: Person) {
    return open && !barred.has(person) && !this.erased.has(client);
  }

  use(invitation: Invitation, person: Person) {
    invitation.open = false;
    invitation.client.bound.add(person);
    invitation.usedBy = person;
  }

  unbind(client: Client, person: Person) {
    if (!client.bound.delete(person)) return false;
    const knowsPhone = this.invitations.some(
      ({ usedBy, phone, client }) => usedBy === person && phone && !this.erased.has(client),
    );
    for (const invitation of this.invitations.filter((each) => each.client === client)) {
      if (!invitation.phone || (knowsPhone && invitation.phone === person.phone)) {
        invitation.open = false;
      }
      invitation.barred.add(person);
    }
    return true;
  }

  /** What follows from any step. */
  settle() {
    for (const invitation of this.invitations) {
      if (this.refusal(invitation.maker, ['sender', 'admin'], invitation.client)) {
        invitation.open = false;
      }
    }
    for (const document of this.documents) {
      for (const person of this.people) {
        if (this.mayHave(person, document)) document.everFor.add(person);
      }
    }
  }
}
