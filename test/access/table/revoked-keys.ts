import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import type { Test } from 'tap';
import type { Answer } from '../../support/api.ts';
import type { ApiRequest } from './api-cases.ts';
import { bytesOf, callApi, DOWNLOAD } from './api.ts';
import type { Caller } from './callers.ts';
import { loseRightMidway, revokeWithinBody } from './midway.ts';
import type { Surface } from './surface.ts';
import type { World } from './world.ts';

/** It has no body to wait for and commits nothing, so its admission is its only check. */
const WITHOUT_COMMIT = 'POST /alerts/test';

/** An upload is its own key's, and commits nothing that others see until it is whole. */
const OF_UPLOADS = / \/uploads|, from a/;

export async function checkRevokedKeys(t: Test, world: World, api: Surface<ApiRequest>) {
  const { stack, make, own } = world;
  const newCaller = async (): Promise<Caller> => ({
    column: 'admin',
    isLimited: false,
    key: await make.key({ role: 'admin' }),
  });
  const isRefused = (name: string, { answer, changed }: { answer: Answer; changed: string[] }) =>
    t.strictSame(
      { status: answer.status, wasAdmitted: /under way/.test(answer.body.detail), changed },
      { status: 401, wasAdmitted: true, changed: [] },
      name,
    );

  for (const row of api.table.keys()) {
    if ((row.startsWith('GET') && row !== DOWNLOAD) || row === WITHOUT_COMMIT) continue;
    if (OF_UPLOADS.test(row)) continue;
    // A refusal uses nothing up, so one request serves every try.
    const request = await api.cases[row](own, { column: 'admin', isLimited: false });
    const body = bytesOf(request);
    for (const headers of [{}, { 'idempotency-key': randomUUID() }] as Record<string, string>[]) {
      const name = `${row}${headers['idempotency-key'] ? ' with an Idempotency-Key' : ''}`;
      const caller = await newCaller();
      const revoke = sql.unsafe`
        update api_keys set revoked_at = now() where id = ${caller.key!.id}
      `;
      const start = () => callApi(world, caller, request, { headers });
      isRefused(`${name}, before its commit`, await loseRightMidway(stack, revoke, start));
    }
    if (body) {
      const caller = await newCaller();
      const start = (body: ReadableStream) =>
        callApi(world, caller, request, { body, duplex: 'half' });
      isRefused(
        `${row}, within its body`,
        await revokeWithinBody(stack, caller.key!.id, body, start),
      );
    }
    await make.unpause();
  }

  const caller = await newCaller();
  const last = await api.cases['PATCH /uploads/{id}'](own, caller);
  const { answer, changed } = await revokeWithinBody(stack, caller.key!.id, last.file!, (body) =>
    callApi(world, caller, last, { body, duplex: 'half' }),
  );
  t.match(answer.body.detail, /under way/, "an upload's last part");
  t.notOk(changed.includes('documents'), 'makes no document');
}
