import t from 'tap';
import { POLICY_SCHEMAS } from '../../infra/stack/policies.ts';
import { linksPolicy } from '../../services/domain/links/policy.ts';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import { duration, size } from '../../services/platform/config/quantities.ts';

const termsFrom = (folder?: string) =>
  linksPolicy.parse(loadPolicies(POLICY_SCHEMAS, folder).links);
const faultsFrom = (folder: string) => {
  try {
    loadPolicies(POLICY_SCHEMAS, folder);
    return [];
  } catch (error) {
    return (error as Error).message.replaceAll(`${folder}/`, '').split('\n  - ').slice(1);
  }
};

await t.test('the shipped link policy is the one of the contract', async (t) => {
  t.strictSame(termsFrom(), {
    ttlMs: 86_400_000,
    retryCap: 3,
    reissueCount: 5,
    reissueWindowMs: 3_600_000,
    leaseMs: 15_000,
    settleWindowMs: 300_000,
    settleRepeats: 3,
    budgetRequests: 64,
    budgetTimesSize: 4,
    budgetPlusBytes: 16 * 2 ** 20,
  });
});

const SAVED_AS = {
  plain: { 'links.yaml': 'ttl: 90m\nreissueLimit:\n  count: 9\n' },
  'with a BOM and CRLF': { 'links.yaml': '\ufeffttl: 90m\r\nreissueLimit:\r\n  count: 9\r\n' },
  'with lines that end in CR alone': {
    'links.yaml': '# Ours\rttl: 90m\rreissueLimit:\r  count: 9\r',
  },
  'with the no-break spaces of a web page': {
    'links.yaml': 'ttl:\u00a090\u202fm\nreissueLimit:\n\u00a0\u00a0count: 9\u00a0# ours',
  },
  'beside a spare copy': {
    'links.yaml': '---\nttl: 5 400 s\nreissueLimit: { count: 9 }\n...\n',
    'links.yaml.bak': 'ttl: 1h',
  },
  'under another spelling': {
    'Links.YML': 'ttl: 1H 30M\nreissueLimit: { count: 9 }',
    'notes.md': 'x',
  },
  'beside an empty policy': {
    'links.yaml': 'ttl: 1.5h\nreissueLimit: { count: 9 }',
    'notices.yaml': '# none',
  },
};
for (const [way, files] of Object.entries(SAVED_AS)) {
  await t.test(`the operator's folder overrides key by key, ${way}`, async (t) => {
    t.strictSame(termsFrom(t.testdir(files)), {
      ...termsFrom(),
      ttlMs: 5_400_000,
      reissueCount: 9,
    });
  });
}

await t.test('every fault is listed by file and key', async (t) => {
  const folder = t.testdir({
    'links.yaml': 'ttl: 30\nlease: 0s\nretrycap: 1\nreissueLimit: { per: soon }\nversion: 2',
    'link.yaml': '',
    'documents.yaml': 'maxSize: 1GB\nmaxSize: 2GB',
    'notices.yaml': Buffer.from('quietFor: 1s', 'utf16le').fill(0xff, 0, 1),
    'invitations.yaml': '- ttl',
  });
  t.match(faultsFrom(folder).sort(), [
    /^documents.yaml: Map keys must be unique at line 2/,
    /^invitations.yaml: expected lines/,
    /^link.yaml: no such policy/,
    /^links.yaml: lease: expected a duration from 1s to 1h.*found "0s"/,
    /^links.yaml: reissueLimit.per: expected a duration/,
    /^links.yaml: retrycap: no such key/,
    /^links.yaml: ttl: .*with its unit; found 30/,
    /^links.yaml: version: /,
    /^notices.yaml: cannot be read as UTF-8/,
  ]);
  t.match(faultsFrom(`${folder}/absent`), [/absent: cannot be read as a folder/]);
});

await t.test('a quantity that has one meaning is read', async (t) => {
  const seconds = { '1.25h': 4_500, '0.125h': 450, '30m1h': 5_400, '1 825 d': 157_680_000 };
  for (const [text, value] of Object.entries(seconds)) {
    t.equal(duration('1s', '9999d').parse(text), value * 1_000, text);
  }
  const bytes = {
    '2 000 MB': 2e9,
    '1.5gb': 1.5e9,
    '1024.500kB': 1_024_500,
    '1MiB 1B': 2 ** 20 + 1,
  };
  for (const [text, value] of Object.entries(bytes)) t.equal(size().parse(text), value, text);
});

const REFUSED: [file: string, content: string | Buffer, cause: RegExp][] = [
  ['documents.yaml', 'keepFor: 1.825d', /keepFor: .*thousands.*found "1.825d"/],
  ['documents.yaml', 'maxSize: 1.500GB', /maxSize: .*thousands or a fraction: write 1500/],
  ['documents.yaml', 'maxSize: 1M', /maxSize: .*use B, kB, MB/],
  ['documents.yaml', 'maxSize: 2 00 MB', /maxSize: .*a number before each unit/],
  ['links.yaml', 'ttl: 1 30m', /ttl: .*a number before each unit/],
  ['links.yaml', 'ttl: 1m 30m', /ttl: .*found "1m 30m"/],
  ['links.yaml', 'ttl: 1h30', /ttl: .*found "1h30"/],
  ['links.yaml', 'ttl: 1,5h', /ttl: .*a fraction with a dot/],
  ['links.yaml', 'ttl: 1M', /ttl: .*months or minutes/],
  ['links.yaml', 'reissueLimit: { count: 1.000 }', /reissueLimit.count: .*found "1.000"/],
  ['links.yaml', 'retryCap: 010', /retryCap: .*leading zeros.*found "010"/],
  ['links.yaml', 'ttl: 1h\nttl: 2h', /unique at line 2.*"ttl: 2h"/],
  ['links.yaml', 'ttl: 1h\n---\nlease: 5s', /second YAML document begins at line 2/],
  ['links.yaml', 'reissueLimit:\n\tcount: 9', /Tabs .* line 2/],
  ['links.yaml', 'reissueLimit:\ncount: 9', /reissueLimit: has no value.*indent/],
  ['links.yaml', 'ttl: 1h\n  lease: 5s', /line 1.*check the indentation/],
  ['links.yaml', 'ttl:1h', /a space after the colon/],
  ['links.yaml', 'ttl: !days 1h', /tag.*line 1/],
  ['links.yaml', 'ttl: *long', /alias.*long/],
  ['links.yaml', '# Ours\u2028ttl: 1h', /line 1 .*U\+2028/],
  ['links.yaml', 'lease: 5s\nttl\u200b: 1h', /line 2 .*U\+200B/],
  ['links.yaml', Buffer.from('\ufeffttl: 1h', 'utf16le'), /save the file as plain text in UTF-8/],
  ['links.yaml', Buffer.from('# Ours\nttl: 1h', 'utf16le'), /save the file as plain text in UTF-8/],
  ['links.txt', 'ttl: 1h', /named links.yaml/],
  ['links.yaml.rtf', 'ttl: 1h', /named links.yaml/],
];
for (const [file, content, cause] of REFUSED) {
  await t.test(
    `${file} is refused with the cause: ${JSON.stringify(String(content)).replace(/[^ -~]/g, '?')}`,
    async (t) => {
      const [fault = ''] = faultsFrom(t.testdir({ [file]: content }));
      t.ok(fault.startsWith(`${file}: `));
      t.match(fault, cause);
    },
  );
}
