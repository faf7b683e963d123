export interface Plan {
  seed: number;
  /** The soak goes on until it has had both. */
  deliveries: number;
  faults: number;
  /** Fewer clients, shorter faults and a shorter lease. */
  short?: boolean;
}

export type Manner = 'resumes' | 'gives-up' | 'races' | 'goes-silent' | 'leaves';

/** One claim that was granted, as its client saw it. */
export interface SeenAttempt {
  tokenHash: string;
  secretHash: string;
  /** `whole` and `corrupt` both have every byte; `whole` has the right ones. */
  end: 'whole' | 'corrupt' | 'dropped' | 'refused';
  /** Requests that the server failed. */
  failures: number;
  /** Answers that went on from the middle of the file. */
  resumes: number;
  /** Whether it stopped reading with no reset, and read on only after another claim. */
  wentSilent: boolean;
  /** The ids of the documents that it got whole, even if the rest of their bundle never came. */
  held: string[];
  /** Whether it got bytes of a file with a recalled document, for a request made after the recall. */
  servedAfterRecall: boolean;
}

/** One account's effort to get one document, or one bundle. */
export interface Errand {
  telegramId: number;
  documentName: string;
  manner: Manner;
  taps: number;
  attempts: SeenAttempt[];
  /** Why the client went without, if it did not choose to. */
  failure?: string;
}

export interface Upload {
  id: string;
  sha256: string;
}

export interface Strike {
  fault: string;
  /** From the fault's end until everything served again. Null if it never did. */
  recoveryMs: number | null;
}

/** What the clients and Telegram saw. None of it comes from Talon's own records. */
export interface Witnessed {
  uploads: Upload[];
  errands: Errand[];
  strikes: Strike[];
  /** By account: how many documents were announced, and the names in messages about used links. */
  chats: Record<number, { announced: number; used: string[] }>;
}

/** What the server holds once it has come to rest. */
export interface Recorded {
  links: {
    id: number;
    tokenHash: string;
    state: string;
    returns: number;
    leased: boolean;
    revoked: boolean;
    recalled: boolean;
    /** An issuer died with a stream of it, and the holder's silence was judged or proves nothing. */
    unsure: boolean;
  }[];
  attempts: { id: string; linkId: number; secretHash: string }[];
  events: {
    type: string;
    linkId: number | null;
    attemptId: string | null;
    documentId: string | null;
    telegramId: number | null;
    reason: string | null;
    mayBeWhole: boolean;
  }[];
  /** `sha256` is of the bytes read back from the store, or null if they cannot be read. */
  documents: { id: string; sha256: string | null; telegramIds: number[] }[];
  unsentNotices: number[];
  temporaryFiles: string[];
  filesWithoutRows: number;
  logs: Record<string, string>;
  /** Keys, passwords and invitation codes. Tokens and attempt secrets are known by their hashes. */
  secrets: string[];
}

/** The ids of the journal's events, and of those that each follower got. */
export interface Followed {
  journal: number[];
  subscribed: number[];
  failedPosts: number;
  read: number[];
}

export type Evidence = Witnessed & Recorded & { followed: Followed; seconds: number };
