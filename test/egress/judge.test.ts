import t from 'tap';
import { createJudge } from '../../services/platform/egress/judge.ts';
import { watchOwnAddresses } from '../../services/platform/egress/own-addresses.ts';
import { resolveWith } from '../../services/platform/egress/resolve.ts';
import { parseAuthority } from '../../services/platform/egress/target.ts';

const ZONE: Record<string, string[]> = {
  'video.example': ['11.0.0.1', '2a00::1'],
  'private.example': ['10.0.0.1'],
  'mixed.example': ['11.0.0.1', '192.168.0.1'],
  'mixed6.example': ['11.0.0.1', '::ffff:10.0.0.1'],
  'docs.example': ['11.0.0.9'],
  'alias.example': ['11.0.0.1', '11.0.0.9'],
};
const appliance = { domain: 'docs.example', addresses: ['11.0.0.8', '2a00:0::8'] };
const judge = createJudge({
  resolve: async (name) => (name === 'slow.example' ? Promise.reject() : (ZONE[name] ?? [])),
  appliance,
  exceptions: ['127.0.0.1:8080', 'nas.local:80'],
});

const CASES = {
  public: 'video.example VIDEO.Example. 11.0.0.1 [2a00::1] [2A00:0:0:0:0:0:0:1]:8443',
  exception: '127.0.0.1:8080 NAS.local:80',
  not_public: `private.example private.example. 127.0.0.1:8081 127.0.0.2:8080 0.0.0.0:8080
    169.254.169.254 [::1] [::ffff:127.0.0.1]:8080 [::ffff:11.0.0.1] [64:ff9b::b00:1]`,
  mixed_answer: 'mixed.example mixed6.example',
  own_address: 'docs.example docs.example. alias.example 11.0.0.9:22 11.0.0.8 [2a00::0:8]',
  local_name: 'localhost localhost. a.localhost talon-postgres nas.local:81 db.internal',
  odd_literal: `2130706433:8080 0x7f000001 0X7F.1 0177.0.0.1 127.1 127.0.1 0 0x 127.0.0.1.:8080
    127.000.000.001 011.0.0.1 184549377 11.0.0.1. 11.0.0.1.. 1.2.3.4.5 256.0.0.1`,
  mail_port: 'video.example:25',
  unknown_host: 'nothing.example',
  dns_failed: 'slow.example',
  malformed: `video.example.. .video.example [11.0.0.1] [fe80::1%25eth0] ::1 video.example:0
    video.example:65536 video.example: video.example@10.0.0.1 %31%32%37.0.0.1 １２７.0.0.1 127。0。0。1
    video.example\\@10.0.0.1 video.example#.x ${'a'.repeat(300)}.example`,
};

for (const [verdict, authorities] of Object.entries(CASES)) {
  t.test(`targets that are judged ${verdict}`, async (t) => {
    for (const authority of authorities.split(/\s+/)) {
      const target = parseAuthority(authority, 443);
      t.equal(target ? (await judge(target)).verdict : 'malformed', verdict, authority);
    }
  });
}

t.test("the appliance's address follows its domain, and outlasts a DNS outage", async (t) => {
  let [now, answer]: [number, string[] | undefined] = [0, undefined];
  const own = watchOwnAddresses(
    { ...appliance, addresses: [] },
    async () => answer ?? Promise.reject(new Error('no answer')),
    () => now,
  );
  await t.rejects(own(), 'nothing is cleared before it is known');
  for (const [given, expected] of [
    ['11.0.0.9', '11.0.0.9'],
    [undefined, '11.0.0.9'],
    ['11.0.0.10', '11.0.0.10'],
  ]) {
    answer = given ? [given] : undefined;
    t.same([...(await own())], [expected]);
    now += 60_000;
  }
});

t.test('a name without records is told from a DNS failure', async (t) => {
  const answering = (answer: string | string[]): any =>
    Array.isArray(answer) ? async () => answer : () => Promise.reject({ code: answer });
  const resolve = (four: string | string[], six: string | string[]) =>
    resolveWith({ resolve4: answering(four), resolve6: answering(six) })('video.example');
  t.same(await resolve(['11.0.0.1'], ['::1']), ['11.0.0.1', '::1']);
  t.same(await resolve(['11.0.0.1'], 'ESERVFAIL'), ['11.0.0.1']);
  t.same(await resolve('ENOTFOUND', 'ENODATA'), []);
  await t.rejects(resolve('ETIMEOUT', 'ENODATA'));
});
