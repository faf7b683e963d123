import ipaddr from 'ipaddr.js';
import t from 'tap';
import {
  isPublicAddress,
  publicAddressesOf,
} from '../../services/platform/egress/public-address.ts';

/** From IANA's special-purpose registries, with multicast and what is not given out. */
const SPECIAL = `
  0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.0.2.0/24 192.31.196.0/24 192.52.193.0/24 192.88.99.0/24 192.168.0.0/16 192.175.48.0/24
  198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/4 240.0.0.0/4 168.63.129.16/32
  ::/3 2001::/23 2001:db8::/32 2002::/16 2620:4f:8000::/48 3fff::/20 4000::/2 8000::/1`
  .trim()
  .split(/\s+/)
  .map((cidr) => {
    const [address, prefix] = ipaddr.parseCIDR(cidr);
    const bytes = address.toByteArray();
    const first = BigInt(`0x${Buffer.from(bytes).toString('hex')}`);
    const last = first + (1n << BigInt(bytes.length * 8 - prefix)) - 1n;
    return { cidr, length: bytes.length, first, last };
  });

const spell = (value: bigint, length: number) =>
  ipaddr.fromByteArray([...Buffer.from(value.toString(16).padStart(length * 2, '0'), 'hex')]);

t.test('each special range is refused from its first address to its last, and no further', (t) => {
  for (const { cidr, length, first, last } of SPECIAL) {
    const edges = [first - 1n, first, last, last + 1n].filter(
      (value) => value >= 0n && value < 1n << BigInt(length * 8),
    );
    const isFree = (value: bigint) =>
      !SPECIAL.some((r) => r.length === length && r.first <= value && value <= r.last);
    const found = edges.map((value) => isPublicAddress(spell(value, length).toString()));
    t.same(found, edges.map(isFree), cidr);
  }
  t.end();
});

t.test('no IPv6 form of an IPv4 address passes, whether that is private or public', (t) => {
  for (const [dotted, hex] of [
    ['127.0.0.1', '7f00:1'],
    ['11.0.0.1', 'b00:1'],
  ]) {
    const forms = {
      mapped: `::ffff:${dotted}`,
      'mapped, in hex': `::ffff:${hex}`,
      'mapped, in full': `0:0:0:0:0:FFFF:${hex}`,
      compatible: `::${dotted}`,
      'compatible, in hex': `::${hex}`,
      translated: `::ffff:0:${hex}`,
      NAT64: `64:ff9b::${dotted}`,
      'local NAT64': `64:ff9b:1::${hex}`,
      '6to4': `2002:${hex}::1`,
      Teredo: `2001:0:${hex}::1`,
    };
    for (const [form, address] of Object.entries(forms)) t.notOk(isPublicAddress(address), form);
  }
  t.end();
});

t.test('nor do the local forms of IPv6, or text that is no address', (t) => {
  const refused = ['::', '::1', 'fe80::1', 'fec0::1', 'fd00::1', 'ff02::1', '2a00::1%eth0'];
  t.same([...refused, '', '11.1', '011.0.0.1', 'example.com'].filter(isPublicAddress), []);
  t.end();
});

t.test("a host's public addresses are picked out of its interfaces", (t) => {
  const eth0 = [{ address: '2a00::5' }, { address: '11.0.0.5' }, { address: 'fe80::1' }];
  t.same(publicAddressesOf({ lo: [{ address: '127.0.0.1' }], eth0 }), ['11.0.0.5', '2a00::5']);
  t.end();
});
