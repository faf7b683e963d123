import type { Host } from './host.ts';

const NO_RECORD = ['ENODATA', 'ENOTFOUND'];

/** A local resolver may answer from /etc/hosts, which the rest of the world does not see. */
const isLocal = (address: string): boolean => /^(127\.|::1$|fe80:)/.test(address);

/** Telegram and the certificate authority must find this host, and no other, under the domain. */
export async function dnsFaults(
  host: Host,
  domain: string,
  publicAddress?: string,
): Promise<string[]> {
  const lookUp = (type: 'A' | 'AAAA') =>
    host.resolve(domain, type).catch((error: NodeJS.ErrnoException) => {
      if (NO_RECORD.includes(error.code ?? '')) return [];
      throw error;
    });
  let answers: string[][];
  try {
    answers = await Promise.all([lookUp('A'), lookUp('AAAA')]);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return [`DNS gave no answer for ${domain} (${code}). Check /etc/resolv.conf and try again.`];
  }
  const [a, aaaa] = answers.map((found) => found.filter((address) => !isLocal(address))) as [
    string[],
    string[],
  ];
  const own = publicAddress ? [publicAddress] : host.addresses;
  const here = own.join(' or ') || "this host's address";
  const foreign = a.filter((address) => !own.includes(address));

  const faults: string[] = [];
  if (a.length === 0 && answers[0]!.length > 0) {
    faults.push(`${domain} resolves to loopback here. Take the name out of /etc/hosts.`);
  } else if (a.length === 0) {
    faults.push(`${domain} has no A record. Add one for ${here}, and give it time to spread.`);
  } else if (foreign.length > 0) {
    faults.push(
      `${domain} points to ${foreign.join(', ')}; expected ${here}. Change its A record, or, ` +
        `if that is this host behind NAT, add --public-address ${foreign[0]}`,
    );
  }
  if (aaaa.length > 0) {
    faults.push(`${domain} has an AAAA record (${aaaa[0]}). Delete it: Talon serves IPv4 only.`);
  }
  return faults;
}
