import { sql } from 'slonik';
import type { Test } from 'tap';

/** A name, the hour at which it was stored, its batch, and the place of the file that it signs. */
const STORED: [name: string, hour: number, batch?: number | null, signs?: number][] = [
  ['Акт.pdf', 0],
  ['АКТ.pdf.sig', 0.1, null, 0],
  ['Акт.pdf', 720],
  ['Акт.pdf.sig', 719.9, null, 2],
  ['Акт.pdf.2.sig', 300],
  ['bill.pdf', 0],
  ['bill.p7s', 100, null, 5],
  ['tax.pdf', 0],
  ['tax.xml', 0],
  ['tax.sig', 0],
  ['pay.pdf', 0, 1],
  ['pay.pdf.sig', 0, 1, 10],
  ['pay.pdf', 0.2, 2],
  ['pay.pdf.sig', 0.2, 2, 12],
  ['once.pdf', 0],
  ['once.pdf.sig', 0, null, 14],
  ['once.pdf.sig', 720],
];

const uuid = (n: number) => `'00000000-0000-4000-9000-${String(n).padStart(12, '0')}'::uuid`;
const rows = STORED.map(
  ([name, hour, batch], place) =>
    `(${uuid(place)}, '${name}', ${hour}, ${batch ? uuid(batch) : 'null::uuid'})`,
);

/** A client's files and signatures, as a release that did not pair them wrote them. */
export const STORED_SIGNATURES = `
  insert into clients (id, code, name) values (${uuid(0)}, 'signed', 'Signed');
  insert into batches (id, name, state, created_by)
    values (${uuid(1)}, 'One', 'released', 'host'), (${uuid(2)}, 'Two', 'released', 'host');
  insert into documents (
    id, client_id, batch_id, created_at, name, search_name, media_type, size_bytes, sha256, wrapped_key
  )
  select id, ${uuid(0)}, batch, now() - interval '100 days' + hour * interval '1h', name, name, '', 1, '', ''
  from (values ${rows.join(', ')}) stored (id, name, hour, batch);
`;

/** Checks them after the upgrade, and then erases their client. */
export async function storedSignatures(t: Test, owner) {
  const signed = await owner.anyFirst(sql.unsafe`
    select right(signs::text, 12)::integer from documents
    where client_id = (select id from clients where code = 'signed') order by id
  `);
  t.same(
    signed,
    STORED.map(([, , , signs]) => signs ?? null),
  );
  await owner.query(sql.unsafe`
    select erase_client(id, 'host', null, null) from clients where code = 'signed'
  `);
  await owner.query(sql.unsafe`delete from batches where name = '—'`);
}
