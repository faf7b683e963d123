import { sql, type FragmentSqlToken } from 'slonik';
import type { Test } from 'tap';
import type { PageQuery } from './console-cases.ts';
import { loseRightMidway } from './midway.ts';
import type { Surface } from './surface.ts';
import type { World } from './world.ts';

/** These need no right. */
const FOR_ANY_MEMBER = [
  'POST /sign-in/{secret}',
  'POST /invitation/{secret}',
  'POST /sign-out',
  'POST /language',
  'POST /passkey-sign-in',
  'POST /passkey-sign-in/options',
  'POST /passkeys',
  'POST /passkeys/options',
];

const REMOVED = sql.fragment`removed_at = now()`;
const DEMOTED = sql.fragment`role = 'viewer'`;
const LIMITED = sql.fragment`client_ids = '{}'`;

/** It only tells which of the caller's own paths are system files. */
const WITHOUT_CLIENTS = 'POST /batches/sift';

/** Every form is tried with a removal, and these also with a demotion and a limit. */
const SAMPLE = [
  'POST /keys',
  'POST /clients',
  'POST /clients/{code}/name',
  'POST /clients/{code}/documents',
  'POST /clients/{code}/invitations',
  'POST /clients/{code}/export',
  'POST /clients/{code}/erasure',
  'POST /clients/{code}/accounts/{account}/unbind',
  'POST /invitations/{id}/renewal',
  'POST /documents/{id}/recall',
  'POST /batches',
  'POST /batches/{id}/send',
];

export async function checkChangedMembers(t: Test, world: World, pages: Surface<PageQuery>) {
  const { stack, make, own, callers } = world;
  const admin = callers.find(({ column }) => column === 'admin')!;
  const update = (change: FragmentSqlToken) =>
    sql.unsafe`update staff set ${change} where id = ${admin.member!.staff.id}`;

  for (const row of pages.offered) {
    if (!row.startsWith('POST') || FOR_ANY_MEMBER.includes(row) || row === WITHOUT_CLIENTS)
      continue;
    const request = await pages.cases[row](own, admin);
    const losses: [string, FragmentSqlToken, RegExp][] = [['removed', REMOVED, /^401$/]];
    if (SAMPLE.includes(row)) {
      // To a member with no clients, the thing is forbidden, missing or no longer in the plan.
      losses.push(['demoted', DEMOTED, /^403$/], ['limited', LIMITED, /^40[349]$/]);
    }
    for (const [name, loss, status] of losses) {
      const start = () => pages.perform(admin, request);
      const { answer, changed } = await loseRightMidway(stack, update(loss), start);
      t.match(answer.outcome, status, `${row}, ${name}`);
      t.strictSame(changed, [], 'nothing is changed');
      await stack.database.query(
        update(sql.fragment`removed_at = null, role = 'admin', client_ids = null`),
      );
    }
    await make.unpause();
  }
}
