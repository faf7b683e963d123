import t from 'tap';
import { POLICY_SCHEMAS } from '../../infra/stack/policies.ts';
import { linksPolicy } from '../../services/domain/links/policy.ts';
import { loadPolicies } from '../../services/platform/policy.ts';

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
    settleRepeats: 1,
    budgetRequests: 64,
    budgetTimesSize: 4,
    budgetPlusBytes: 16 * 2 ** 20,
  });
});

const SAVED_AS = {
  plain: { 'links.yaml': 'ttl: 90m\nreissueLimit:\n  count: 9\n' },
  'with a BOM and CRLF': { 'links.yaml': '\ufeffttl: 90m\r\nreissueLimit:\r\n  count: 9\r\n' },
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
