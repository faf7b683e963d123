import type { Resolver } from 'node:dns/promises';

/** A name's addresses: none if it has none. Rejects when DNS gives no answer at all. */
export type Resolve = (name: string) => Promise<string[]>;

const NO_SUCH_RECORD = ['ENOTFOUND', 'ENODATA', 'EBADNAME'];

/** Not `lookup`: it has no deadline, and a few slow names would take up all of its threads. */
export function resolveWith(dns: Pick<Resolver, 'resolve4' | 'resolve6'>): Resolve {
  return async (name) => {
    const answers = await Promise.allSettled([dns.resolve4(name), dns.resolve6(name)]);
    const addresses = answers.flatMap((answer) => ('value' in answer ? answer.value : []));
    const fault = answers
      .flatMap((answer) => ('reason' in answer ? [answer.reason as NodeJS.ErrnoException] : []))
      .find(({ code = '' }) => !NO_SUCH_RECORD.includes(code));
    if (addresses.length === 0 && fault) throw fault;
    return addresses;
  };
}
