import { fileOf, type Office } from '../office.ts';

/** Short ways to set the office up. */
export function sceneOf(office: Office, { owner }) {
  const { host, as } = office;
  let counter = 0;
  const invite = (code: string, body = {}, call = host) =>
    call('inviteAccount', { params: { code }, body });
  const stranger = (name?: string) => office.person(++counter, name);
  return {
    ...office,
    owner,
    invite,
    stranger,
    client: (code = `client-${++counter}`, name = `Firm ${code}`) =>
      host('addClient', { body: { code, name } }),
    async bind(code: string, person = stranger(), call = host) {
      await person.show((await invite(code, {}, call)).code);
      return person;
    },
    unbind: (code: string, { telegramId }) =>
      host('unbindAccount', { params: { code, account: String(telegramId) } }),
    /** One who has accepted their invitation. */
    async member(role: string, clients: string[] | null = null, by = host) {
      const { staff, code } = await by('inviteStaff', { body: { name: 'Member', role, clients } });
      const person = stranger();
      await person.show(code);
      return { ...staff, person, params: { id: staff.id }, call: as(`staff:${staff.id}`) };
    },
    async key(role: string, clients: string[] | null = null, by = host) {
      const key = await by('createKey', { body: { name: 'Key', role, clients } });
      return { ...key, params: { id: key.id }, call: as(`key:${key.id}`) };
    },
    send: (code: string, query = {}) =>
      host('addDocument', {
        params: { code },
        query: { name: 'payroll.pdf', ...query },
        file: fileOf(`payroll ${++counter}`),
      }),
  };
}

export type Scene = ReturnType<typeof sceneOf>;
