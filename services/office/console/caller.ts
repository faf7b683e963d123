import type { z } from 'zod';
import { may, permitFor, type Principal } from '../../domain/access/principal.ts';
import type { UploadBody } from '../../domain/documents/upload-limits.ts';
import type { Requester } from '../../platform/http/requester.ts';
import type { OfficeParts } from '../operation.ts';
import { OPERATIONS, type KnownOperation } from '../operations/index.ts';
import { NOTHING, parse } from '../read-call.ts';
import { problemOfRefusal } from '../refusal-problems.ts';

type OperationId = KnownOperation['id'];

export type AnswerOf<Id extends OperationId> = z.output<
  NonNullable<Extract<KnownOperation, { id: Id }>['answer']>
>;

/** What a request to the API would carry. The operation's own schemas check it. */
export interface Input {
  params?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: unknown;
  file?: UploadBody;
}

/** The API's operations, called in-process as one staff member. */
export interface Caller {
  call: <Id extends OperationId>(id: Id, input?: Input) => Promise<AnswerOf<Id>>;
  /** Whether to offer it at all. */
  may: (id: OperationId) => boolean;
  /** Whether to offer what needs a mail server. */
  hasMail: boolean;
}

const BY_ID = new Map(OPERATIONS.map((operation) => [operation.id, operation]));

async function* noChunks(): AsyncGenerator<Uint8Array> {}

export function createCaller(parts: OfficeParts, member: Principal, requester: Requester): Caller {
  return {
    may: (id) => may(member, BY_ID.get(id)!.right),
    hasMail: parts.hasMail,
    async call<Id extends OperationId>(id: Id, input: Input = {}) {
      const operation = BY_ID.get(id)!;
      const permit = permitFor(member, operation.right, requester);
      const call = {
        params: parse(operation.params ?? NOTHING, input.params ?? {}, 'unknown-route'),
        query: parse(operation.query ?? NOTHING, input.query ?? {}, 'invalid-request'),
        body: operation.body && parse(operation.body, input.body, 'invalid-request'),
        file: input.file ?? { chunks: noChunks(), declaredBytes: 0 },
        permit,
      };
      const answer = await operation.handle(call, parts).catch((error: unknown) => {
        throw problemOfRefusal(error) ?? error;
      });
      return (operation.answer ? operation.answer.parse(answer) : answer) as AnswerOf<Id>;
    },
  };
}
