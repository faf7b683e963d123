import type { z } from 'zod';
import type { Permit } from '../domain/access/principal.ts';
import type { Right } from '../domain/access/roles.ts';
import type { BatchesPolicy } from '../domain/batches/policy.ts';
import type { Intake } from '../domain/documents/add-document.ts';
import type { DocumentsPolicy } from '../domain/documents/policy.ts';
import type { UploadBody, UploadLimits } from '../domain/documents/upload-limits.ts';
import type { InvitationsPolicy } from '../domain/invitations/policy.ts';
import type { RemindersPolicy } from '../domain/reminders/policy.ts';
import type { FileBlobs } from '../domain/store/disk/file-blobs.ts';
import type { KeyWrapper } from '../domain/store/encryption/key-wrapper.ts';
import type { EndpointRules } from '../domain/subscriptions/settings.ts';
import type { Uploads } from '../domain/uploads/uploads.ts';
import type { InboxPolicy } from '../domain/web-inbox/policy.ts';
import type { Office } from '../platform/config/settings.ts';
import type { OfficeMetrics } from './metrics.ts';
import type { ProblemKind } from './problems.ts';
import type { Monitors } from './status/monitors.ts';

export const API_ROOT = '/api/v1';

/** What operations work with. */
export interface OfficeParts extends Intake {
  limits: UploadLimits & { policy: DocumentsPolicy };
  uploads: Uploads;
  /** For the disk that holds unfinished uploads, which is the store's unless there is a bucket. */
  partLimits: UploadLimits;
  /** The store, where it keeps its files in its folder. */
  folder: FileBlobs | undefined;
  keys: KeyWrapper;
  endpointRules: EndpointRules;
  /** Whether clients' files wait for clamd. */
  hasScanner: boolean;
  invitations: InvitationsPolicy;
  passes: InboxPolicy['pass'];
  batches: BatchesPolicy;
  reminders: RemindersPolicy;
  /** Where a browser opens the chat with the bot, as in `https://t.me/example_bot`. */
  botUrl: string;
  hasMail: boolean;
  publicUrl: string;
  office: Office;
  metrics: OfficeMetrics;
  monitors: Monitors;
}

export interface Call<Params, Query, Body, R extends Right> {
  params: Params;
  query: Query;
  body: Body;
  /** The unread body, for an operation that `takesFile`. */
  file: UploadBody;
  permit: Permit<R>;
}

/** One thing that staff can do. Routing, validation and the OpenAPI document all come from this. */
export interface Operation<
  Params extends z.ZodObject = z.ZodObject,
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodType = z.ZodType,
  Answer extends z.ZodType = z.ZodType,
  R extends Right = Right,
> {
  id: string;
  summary: string;
  method: 'get' | 'post' | 'delete';
  /** Under `API_ROOT`, with parameters as in `/clients/{code}`. */
  path: string;
  /** A row of the table in `domain/access/roles.ts`. */
  right: R;
  params?: Params;
  query?: Query;
  /** One with a default may be left out. */
  body?: Body;
  /** For a body that may be larger than most. */
  maxBodyBytes?: number;
  /** Its handler must write through `openTransaction` where the parts have it: see `performOnce`. */
  takesFile?: true;
  status: 200 | 201 | 204;
  /** Members that it does not name are left out of the answer. */
  answer?: Answer;
  /** The media type of an answer that is an `attachment`, not JSON. */
  answersFile?: string;
  /** Such an answer is never stored, so a repeat with its idempotency key cannot have it. */
  answersSecret?: true;
  /** Those of its own, beside the ones that any call can meet. */
  problems?: ProblemKind[];
  handle(
    call: Call<z.output<Params>, z.output<Query>, z.output<Body>, R>,
    parts: OfficeParts,
  ): Promise<z.input<Answer>>;
}

/** Types a handler by the schemas beside it, and keeps its id and answer known to the console. */
export function operation<
  const Id extends string,
  R extends Right,
  Params extends z.ZodObject,
  Query extends z.ZodObject,
  Body extends z.ZodType,
  Answer extends z.ZodType = z.ZodVoid,
>(
  definition: Operation<Params, Query, Body, Answer, R> & { id: Id },
): Operation<z.ZodObject, z.ZodObject, z.ZodType, Answer> & { id: Id } {
  return definition;
}
