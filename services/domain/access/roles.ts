import { z } from 'zod';

/** From the least to the most. */
export const ROLES = ['viewer', 'sender', 'admin'] as const;
export const role = z.enum(ROLES);
export type Role = z.output<typeof role>;

/** A key may also be `send-only`, which is outside that order: it adds documents and reads nothing. */
export const keyRole = z.enum([...ROLES, 'send-only']);
export type KeyRole = z.output<typeof keyRole>;

/**
 * Who may do what. `limited` says whether a member or a key that is limited to some clients has
 * the right too. It then has it for those clients alone.
 */
export const RIGHTS = {
  /** Clients, accounts, invitations, documents, batches, the board, the journal, the staff list. */
  read: { roles: ['viewer', 'sender', 'admin'], limited: true },
  /** The appliance's status and backups, which count every client's documents. */
  'read-appliance': { roles: ['viewer', 'sender', 'admin'], limited: false },
  /** Have the events that one may read posted to a URL. */
  subscribe: { roles: ['viewer', 'sender', 'admin'], limited: true },
  /** Upload a document, and open and close a sending. */
  'add-documents': { roles: ['sender', 'admin', 'send-only'], limited: true },
  /** Send, correct and recall documents and batches, and choose a document's accounts. */
  send: { roles: ['sender', 'admin'], limited: true },
  /** Make, renew and cancel a client's invitations, and unbind its accounts. */
  invite: { roles: ['sender', 'admin'], limited: true },
  /** Note a call, put a client off, remind now, and mark a sending as handed over on paper. */
  'follow-up': { roles: ['sender', 'admin'], limited: true },
  /** Ask clients for files, accept or return their answers, and cancel a request. */
  request: { roles: ['sender', 'admin'], limited: true },
  /** Download clients' files, mark them done, and delete them. */
  receive: { roles: ['sender', 'admin'], limited: true },
  /** Release a client's file that the scanner holds. */
  'overrule-scanner': { roles: ['admin'], limited: true },
  /** Change a client's name and contacts. */
  'edit-clients': { roles: ['sender', 'admin'], limited: true },
  /** Add and import clients, change codes, name members. "This code is taken" would betray others. */
  'add-clients': { roles: ['sender', 'admin'], limited: false },
  /** Save and forget the patterns and folder names by which batches are matched, and requests' templates. */
  'set-rules': { roles: ['sender', 'admin'], limited: false },
  /** Export and erase a client. */
  'client-data': { roles: ['admin'], limited: true },
  /** Staff and keys: their roles, their clients, their sign-in links and their leaving. */
  'manage-access': { roles: ['admin'], limited: false },
  /** Backups, the pause after a restore, the webhook, warnings and test alerts. */
  'manage-appliance': { roles: ['admin'], limited: false },
} as const satisfies Record<string, { roles: readonly KeyRole[]; limited: boolean }>;
export type Right = keyof typeof RIGHTS;
