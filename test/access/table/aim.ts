import type { BatchStage } from './fixtures.ts';

/** Files that a client has sent, and a request to it. A spare `item` has an answer. */
export interface IncomingThings {
  file: string;
  doneFile: string;
  heldFile: string;
  request: string;
  round: string;
  item: string;
}

/** A client, and one of each thing that it has. */
export interface Things extends IncomingThings {
  client: string;
  clientId: string;
  account: string;
  document: string;
  sending: string;
  invitation: string;
  pass: string;
  batch: string;
  rule: string;
}

/** What a call is aimed at. A call that uses a thing up asks for a spare. */
export interface Aim extends Things {
  /** One that the client does not have yet. */
  fileName(): string;
  spare: Record<keyof IncomingThings, () => Promise<string>> &
    Record<
      'client' | 'account' | 'document' | 'sending' | 'invitation' | 'pass' | 'rule',
      () => Promise<string>
    > & {
      /** `maker` is an actor, as in `key:<id>`. */
      batch(stage: BatchStage, maker?: string): Promise<string>;
    };
}

/** Nothing may be done to these, so they are their own spares. */
export function fixedAim(things: Things): Aim {
  const spares = Object.entries(things).map(([kind, value]) => [kind, async () => value]);
  return { ...things, fileName: () => 'new.pdf', spare: Object.fromEntries(spares) };
}
