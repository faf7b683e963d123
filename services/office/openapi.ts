import { z } from 'zod';
import { RIGHTS } from '../domain/access/roles.ts';
import { KEY_LIFE_HOURS } from '../domain/idempotency-keys.ts';
import { publishedKey } from '../domain/proofs/read-checkpoints.ts';
import { idempotencyKey, takesIdempotencyKey } from './idempotency.ts';
import { UPLOAD_PARAMETER, UPLOAD_PROBLEMS, uploadPaths } from './openapi-uploads.ts';
import { API_ROOT, type Operation } from './operation.ts';
import { PROBLEM_MEDIA_TYPE, problemDocument, PROBLEMS, type ProblemKind } from './problems.ts';
import { isOptional } from './read-call.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

const COMMON_PROBLEMS: ProblemKind[] = [
  'invalid-request',
  'unauthorized',
  'forbidden',
  'too-many-requests',
  'unavailable',
];
const JSON_BODY_PROBLEMS: ProblemKind[] = ['malformed-json', 'too-large'];

function jsonSchema(schema: z.ZodType): JsonSchema {
  // As input, objects stay open, so that a later version may add members to an answer.
  const converted = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if (zodSchema._zod.def.type !== 'date') return;
      Object.assign(jsonSchema, { type: 'string', format: 'date-time' });
    },
  });
  delete converted.$schema;
  return converted;
}

const json = (schema: z.ZodType): object => ({
  'application/json': { schema: jsonSchema(schema) },
});

function parameters(schema: z.ZodObject | undefined, place: 'path' | 'query'): object[] {
  const { properties = {}, required = [] } = schema ? jsonSchema(schema) : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function keyParameters(operation: Operation): object[] {
  if (!takesIdempotencyKey(operation)) return [];
  const repeat = operation.answersSecret
    ? 'gets 409 (already-done), because the answer holds a secret and is not kept'
    : 'gets the first answer, with `Idempotent-Replayed: true`';
  const description = `For ${KEY_LIFE_HOURS} hours, a repeat with this key does nothing and ${repeat}.`;
  return [
    { name: 'Idempotency-Key', in: 'header', description, schema: jsonSchema(idempotencyKey) },
  ];
}

function problemResponses(operation: Operation): object {
  const { problems = [], body } = operation;
  const kinds = [...COMMON_PROBLEMS, ...problems, ...(body ? JSON_BODY_PROBLEMS : [])];
  if (takesIdempotencyKey(operation)) kinds.push('key-reused', 'already-done');
  if (operation.takesFile) kinds.push('unknown-upload');
  return responsesOf(kinds);
}

function responsesOf(kinds: readonly ProblemKind[]): object {
  const content = { [PROBLEM_MEDIA_TYPE]: { schema: { $ref: '#/components/schemas/Problem' } } };
  return Object.fromEntries(
    Map.groupBy(kinds, (kind) => PROBLEMS[kind].status)
      .entries()
      .map(([status, group]) => [
        status,
        {
          description: group.map((kind) => `${PROBLEMS[kind].title} (${kind}).`).join(' '),
          content,
        },
      ]),
  );
}

function describeOperation(operation: Operation): object {
  const { id, summary, right, params, query, body, takesFile, status, answer } = operation;
  const { roles, limited } = RIGHTS[right];
  const content = takesFile ? { 'application/octet-stream': {} } : body && json(body);
  const answered = operation.answersFile ? { [operation.answersFile]: {} } : answer && json(answer);
  return {
    operationId: id,
    summary,
    description: `The least role is ${roles[0]}.${roles.some((role) => role === 'send-only') ? ' A send-only key may too.' : ''}${limited ? '' : ' A key that is limited to some clients may not.'}`,
    parameters: [
      ...parameters(params, 'path'),
      ...parameters(query, 'query'),
      ...keyParameters(operation),
      ...(takesFile ? [UPLOAD_PARAMETER] : []),
    ],
    requestBody: content && { required: !body || !isOptional(body), content },
    responses: {
      [status]: { description: 'Done.', content: answered },
      ...problemResponses(operation),
    },
  };
}

/** The OpenAPI 3.1 document, from the same schemas that check each request and answer. */
export function describeApi(operations: readonly Operation[], publicUrl: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    (paths[operation.path] ??= {})[operation.method] = describeOperation(operation);
  }
  Object.assign(paths, uploadPaths(responsesOf([...COMMON_PROBLEMS, ...UPLOAD_PROBLEMS])));
  paths['/journal/keys'] = {
    get: {
      operationId: 'readJournalKeys',
      summary: 'The public keys that have signed the journal, for anybody who checks a proof',
      security: [],
      responses: {
        200: { description: 'Done.', content: json(z.object({ keys: z.array(publishedKey) })) },
      },
    },
  };
  paths['/openapi.json'] = {
    get: {
      operationId: 'describeApi',
      summary: 'This document',
      security: [],
      responses: { 200: { description: 'Done.', content: json(z.looseObject({})) } },
    },
  };
  return {
    openapi: '3.1.0',
    info: { title: 'Talon office API', version: '1' },
    servers: [{ url: publicUrl + API_ROOT }],
    security: [{ apiKey: [] }],
    paths,
    components: {
      securitySchemes: { apiKey: { type: 'http', scheme: 'bearer' } },
      schemas: { Problem: jsonSchema(problemDocument) },
    },
  };
}
