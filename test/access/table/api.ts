import type { Test } from 'tap';
import { uploadPaths } from '../../../services/office/openapi-uploads.ts';
import { OPERATIONS } from '../../../services/office/operations/index.ts';
import { call } from '../../support/api.ts';
import { apiCases, apiCrossings, apiProbes, type ApiRequest } from './api-cases.ts';
import { apiIncomingCases, apiIncomingCrossings, apiIncomingProbes } from './api-incoming-cases.ts';
import { API_TABLE } from './api-table.ts';
import type { Caller } from './callers.ts';
import { TUS_HEADERS } from './incoming-fixtures.ts';
import { offeredBy, type Surface } from './surface.ts';
import type { World } from './world.ts';

/** It is journalled. */
export const DOWNLOAD = 'GET /incoming/{id}/content';

export const bytesOf = ({ json, file }: ApiRequest) => file ?? (json && JSON.stringify(json));

export function callApi(
  { stack }: World,
  { key }: Caller,
  request: ApiRequest,
  init: RequestInit = {},
) {
  const [method, path] = request.line.split(' ');
  return call(`${stack.publicUrl}/api/v1${path}`, {
    method,
    body: bytesOf(request),
    ...init,
    headers: {
      ...(key && { authorization: `Bearer ${key.key}` }),
      ...(request.metadata && TUS_HEADERS.begin(request.metadata)),
      ...request.headers,
      ...init.headers,
    },
  });
}

/** A client that is generated from the description must expect every answer in the table. */
export async function checkDescription(t: Test, { stack }: World) {
  const { paths } = (await stack.api.get('/openapi.json')).body;
  for (const [row, cells] of API_TABLE) {
    const [method, path] = offeredBy(row).split(' ');
    const { responses, description } = paths[path][method.toLowerCase()];
    const undescribed = Object.values(cells).filter((status) => !responses[status]);
    t.strictSame(undescribed, [], row);
    if (cells.nobody !== '401' || row !== offeredBy(row)) continue;
    const roles = ['viewer', 'sender', 'admin'];
    t.equal(
      roles.find((role) => description.includes(role)),
      roles.find((role) => cells[role] !== '403'),
      'it names the least role',
    );
  }
}

/** A batch's counts are fixed by its plan, so no comparison of before and after could show them. */
export async function checkSharedCounts(t: Test, world: World) {
  for (const stage of ['uploaded', 'released'] as const) {
    const line = `GET /batches/${await world.spareSharedBatch(stage)}`;
    for (const caller of world.callers) {
      const { planned, files, held } = (await callApi(world, caller, { line })).body;
      const expected = caller.isLimited ? [1, 1, 0] : [2, 2, 1];
      t.strictSame([planned, files, held], expected, `${stage}, to ${caller.column}`);
    }
  }
}

export function apiSurface(world: World): Surface<ApiRequest> {
  return {
    table: API_TABLE,
    offered: [
      'GET /openapi.json',
      'GET /journal/keys',
      ...OPERATIONS.map(({ method, path }) => `${method.toUpperCase()} ${path}`),
      ...Object.entries(uploadPaths({})).flatMap(([path, methods]) =>
        Object.keys(methods).flatMap((method) =>
          method === 'parameters' ? [] : `${method.toUpperCase()} ${path}`,
        ),
      ),
    ],
    outsiders: [{ column: 'nobody', isLimited: false }],
    cases: { ...apiCases(world), ...apiIncomingCases(world) },
    probes: (aim) => [...apiProbes(world, aim), ...apiIncomingProbes(world, aim)],
    crossings: (aim) => [...apiCrossings(world, aim), ...apiIncomingCrossings(world, aim)],
    isRead: (row) => (row.startsWith('GET') && row !== DOWNLOAD) || row === 'POST /batch-plans',
    isRefusal: (status) => Number(status) >= 400,
    async perform(caller, request) {
      // An export's entries are stored, not compressed, so its text shows what it holds.
      const { status, body } = await callApi(world, caller, request);
      return { outcome: String(status), text: JSON.stringify(body) };
    },
  };
}
