import { consoleRoutes } from '../../../services/office/console/routes.ts';
import { call } from '../../support/api.ts';
import { TEST_OFFICE } from '../../support/stack.ts';
import type { Caller } from './callers.ts';
import { consoleCases, consoleCrossings, consoleProbes, type PageQuery } from './console-cases.ts';
import { consoleIncomingCases, consoleIncomingProbes } from './console-incoming-cases.ts';
import { CONSOLE_TABLE } from './console-table.ts';
import { TUS_HEADERS } from './incoming-fixtures.ts';
import type { Surface } from './surface.ts';
import type { World } from './world.ts';

/** From the router itself, which has more than the list of pages. */
function listRoutes(publicUrl: string): string[] {
  const { router } = consoleRoutes({ publicUrl, office: TEST_OFFICE } as any, null as any) as any;
  return router.stack.flatMap(({ methods, path }) =>
    methods
      .filter((method: string) => method !== 'HEAD')
      .map((method: string) => {
        const below = path.slice('/console'.length).replaceAll(/:(\w+)/g, '{$1}') || '/';
        if (below.startsWith('/uploads')) return 'an upload';
        return below === '{/*rest}' ? 'any other path' : `${method} ${below}`;
      }),
  );
}

function contentOf({ form, file, files }: PageQuery, token: string): RequestInit {
  if (file !== undefined) {
    const byScript = { 'x-requested-with': 'fetch', 'x-form-token': token };
    return { body: file, headers: { 'content-type': 'application/octet-stream', ...byScript } };
  }
  if (!files) return { body: form && new URLSearchParams({ token, ...form }) };
  const body = new FormData();
  body.append('token', token);
  for (const [name, text] of Object.entries(files)) body.append('files', new File([text], name));
  return { body };
}

export function consoleSurface(world: World): Surface<PageQuery> {
  const { publicUrl } = world.stack;
  return {
    table: CONSOLE_TABLE,
    offered: listRoutes(publicUrl),
    outsiders: [{ column: 'nobody', isLimited: false }],
    cases: { ...consoleCases(world), ...consoleIncomingCases(world) },
    probes: (aim) => [...consoleProbes(world, aim), ...consoleIncomingProbes(world, aim)],
    crossings: (aim) => consoleCrossings(world, aim),
    isRead: (row) =>
      /^GET (?!\/(sign-in|invitation\/|made))/.test(row) ||
      /^POST \/batches\/(plan|sift)$/.test(row),
    isRefusal: (status) => Number(status) >= 400,
    async perform({ member }: Caller, request) {
      const { cookie = '', token = '' } = request.session ?? member ?? {};
      const [method, path] = request.line.split(' ');
      const { body, headers } = contentOf(request, token);
      const answer = await call(`${publicUrl}/console${path}`, {
        method,
        body,
        headers: {
          cookie,
          origin: publicUrl,
          ...headers,
          ...(request.metadata && TUS_HEADERS.begin(request.metadata)),
          ...request.headers,
        },
        redirect: 'manual',
      });
      const text = typeof answer.body === 'string' ? answer.body : JSON.stringify(answer.body);
      return {
        outcome: String(answer.status),
        text:
          text.replaceAll(/name="nonce" value="\w+"/g, '') + (answer.headers.get('location') ?? ''),
      };
    },
  };
}
