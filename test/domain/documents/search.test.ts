import { sql } from 'slonik';
import t from 'tap';
import { HOST } from '../../../services/domain/access/principal.ts';
import { listClients } from '../../../services/domain/directory/clients.ts';
import { listDocumentRecords } from '../../../services/domain/documents/document-records.ts';
import { readInbox } from '../../../services/domain/documents/inbox.ts';
import { readMigrations } from '../../../services/platform/postgres/migrate.ts';
import { startDatabase } from '../../support/postgres.ts';

/** Each name, and the queries that find it and no other. */
const FOUND_BY = {
  'Café Müller': ['cafe muller', 'MÜLLER café', 'cafe\u0301', 'cafe - muller', 'cafe\u00a0mul'],
  'ООО «Вектор»': ['ооо "вектор"', '„вектор“', "'вектор'", 'ооо«вектор»'],
  'Договор № 15': ['Договор №15', 'договор no 15', 'договор N15', 'договор№15', 'договор #15'],
  'Договор №215': ['договор № 215', '215', 'Nr. 215'],
  'Invoice No.77': ['invoice №77', 'N° 77', 'invoice no'],
  '88 Order N99': ['№88', '№ 99', 'n99'],
  'Счёт Ёлкина': ['счет елкина', 'сче\u0308т'],
  'Мой край': ['мой', 'мои\u0306'],
  'Мои краи': ['мои'],
  ['Чайка'.normalize('NFD')]: ['чайка'],
  'Straße Søren Łódź Œuvre': ['strasse soren lodz oeuvre', 'STRAẞE'],
  'İzmir Işık ΟΔΟΣ': ['izmir isik', 'οδός'],
  'Альфа—Строй': ['альфа-строй', 'альфа строй', 'альфа_строй'],
  'O’Brien': ["o'brien", 'obrien', 'o´brien', 'o brien'],
  'act_2027-03.pdf': ['act 2027.03', 'act2027', '03.pdf'],
  'Пере\u00adвод 100% C++': ['перевод', '%', 'c++'],
};
const NOT_FOUND = ['"', '_', '\\', '— …', "'", '№', 'чаика', 'c%r', '03.2027', '№5'];

/** A client and a document of each name. Their codes and the holder's name match no query. */
const rowsFor = (age: string) => `
  insert into clients (code, name)
  select '${age}' || repeat('q', place::int), name
  from json_array_elements_text($names$${JSON.stringify(Object.keys(FOUND_BY))}$names$)
    with ordinality as names (name, place);
  insert into documents (id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
  select gen_random_uuid(), (select id from clients where code = 'z'), name, lower(name), '', 1, '', ''
  from clients where code like '${age}%';
`;
const HOLDER = `
  insert into clients (code, name) values ('z', 'z');
  insert into accounts (telegram_id) values (100);
  insert into bindings (account_id, client_id) select 1, id from clients;
`;

const migrations = await readMigrations();
const { owner, connectAs } = await startDatabase(t, [
  ...migrations.filter(({ name }) => name < '0046'),
  { name: '0045-stored-rows.sql', script: HOLDER + rowsFor('x') },
  ...migrations.filter(({ name }) => name >= '0046'),
  { name: '9999-new-rows.sql', script: rowsFor('y') },
]);
const [office, bot] = [await connectAs('talon_office'), await connectAs('talon_bot')];

const limit = 100;
const SEARCHES = {
  "the office's clients": async (search: string) =>
    (await listClients(office, HOST, { search, limit })).items,
  "the bot's clients": async (search: string) =>
    (await listClients(bot, HOST, { search, limit })).items,
  "the office's documents": async (search: string) =>
    (await listDocumentRecords(office, HOST, { search }, { limit })).items,
  'an inbox': async (query: string) => (await readInbox(bot, { accountId: 1, query })).entries,
};

for (const [where, search] of Object.entries(SEARCHES)) {
  await t.test(`a search of ${where} finds names from before and after the upgrade`, async (t) => {
    const found = async (query: string) => (await search(query)).map(({ name }) => name);
    for (const [name, queries] of Object.entries(FOUND_BY)) {
      for (const query of queries) t.same(await found(query), [name, name], query);
    }
    for (const query of NOT_FOUND) t.same(await found(query), [], query);
    t.ok((await found(' ')).length > 2, 'a blank query leaves the list whole');
  });
}

await t.test('a renamed client is found by its new name and its code', async (t) => {
  await owner.query(sql.unsafe`update clients set code = 'AB-007', name = 'Zoë' where code = 'z'`);
  t.has(await SEARCHES["the office's clients"]('ab007 zoe'), { length: 1, 0: { name: 'Zoë' } });
});
