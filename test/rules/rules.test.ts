import { existsSync, globSync, readFileSync } from 'node:fs';
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { parse } from 'yaml';
import { placeInDocker } from '../../infra/docker/docker-placement.ts';
import { inRolloutOrder } from '../../infra/docker/rollout-order.ts';
import { withDemoAdvice } from '../../infra/local/demo-advice.ts';
import { describeStack } from '../../infra/stack/describe-stack.ts';
import { describeRuleCheck } from '../../infra/stack/monitoring/rule-check.ts';
import { loadRules } from '../../infra/stack/monitoring/rules.ts';
import { scaleGroups, secondsIn } from '../../infra/stack/monitoring/timings.ts';
import { REDIS_RELAY } from '../../infra/stack/redis.ts';
import { generateSecrets } from '../../infra/stack/secrets.ts';
import { EVENT_TYPES } from '../../services/domain/journal/events.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { LANGUAGES } from '../../services/platform/text/language.ts';
import { sampleDeployment } from '../infra/sample-deployment.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { TEST_OFFICE } from '../support/stack.ts';

const rules = loadRules();
const everyRule = rules.groups.flatMap((group) => group.rules);
const alerts = everyRule.filter(({ alert }) => alert);
const names = alerts.map(({ alert }) => alert!).sort();
const runbookOf = (name: string) => readFileSync(packagePath(`rules/runbooks/${name}.md`), 'utf8');
const placement = placeInDocker({ memoryMiB: 2_048, cpus: 1 });
const secrets = { ...generateSecrets(), botToken: '1:main', alertBotToken: '2:alerts' };
const stack = describeStack(sampleDeployment({ issuers: 2, workers: 3 }), secrets, placement);
const dir = await temporaryDir(heldBy(t));

/** Runs the job that precedes a rollout. */
async function check(name: string, changes: object) {
  const configDir = () => join(dir, name);
  const job = describeRuleCheck(sampleDeployment(changes), { ...placement, configDir });
  await mkdir(configDir());
  for (const [file, text] of Object.entries(job.files))
    await writeFile(join(configDir(), file), text);
  // Left to itself, promtool spends much of its time collecting garbage.
  const env = { GOGC: '800' };
  return execa(job.command[0], job.command.slice(1), { env, reject: false, all: true });
}

/** The shipped rules with one edit, and only the tests of one topic. */
async function edited(name: string, file: string, from: string, to: string) {
  const folder = join(dir, `${name}-rules`);
  const filter = (path: string) => !/(?<!storage)\.test\.yaml$/.test(path);
  await cp(packagePath('rules'), folder, { recursive: true, filter });
  const text = await readFile(join(folder, file), 'utf8');
  await writeFile(join(folder, file), text.replace(from, to));
  return loadRules(folder);
}

t.test('promtool passes the rules, as Prometheus 2 reads ranges and as 3 does', async (t) => {
  // Prometheus 3 leaves out a range's left edge, which is a range one millisecond shorter.
  const shorten = (text: string) =>
    text.replace(/\[(\d+[smhd])\]/g, (_, range) => `[${secondsIn(range) * 1_000 - 1}ms]`);
  const files = Object.fromEntries(
    Object.entries(rules.files).map(([name, text]) => [name, shorten(text)]),
  );
  const results = await Promise.all([
    check('shipped', {}),
    check('left-open', { rules: { ...rules, files }, office: { ...TEST_OFFICE, language: 'ru' } }),
  ]);
  for (const { exitCode, all } of results) t.equal(exitCode, 0, 'exit code', { all });
});

t.test('a wrong rule or message fails the check, which every container waits for', async (t) => {
  const wrong = await edited('wrong', 'storage.rules.yaml', 'ratio > 0.9', 'ratio > 9');
  t.match(await check('wrong', { rules: wrong }), { exitCode: 1, all: /RedisNearlyFull/ });
  const garbled = await edited('garbled', 'messages/en.yaml', '$labels.host }}', '$labels.host }');
  t.match(await check('garbled', { rules: garbled }), { exitCode: 1, all: /WebhookHijacked/ });
  await t.rejects(edited('torn', 'abuse.rules.yaml', 'rules:', 'rules: ['), /abuse\.rules\.yaml: /);

  const notWaiting = inRolloutOrder(stack).filter(({ after }) => !after.includes('rule-check'));
  t.same(
    notWaiting.map(({ name }) => name),
    ['rule-check'],
  );
});

t.test(
  'no test of an alert evaluates so seldom that Prometheus 3 forgets the time before',
  async (t) => {
    const tests = Object.values(rules.files).filter((text) => text.includes('alert_rule_test'));
    for (const text of tests) t.ok(secondsIn(parse(text).evaluation_interval) < 300);
  },
);

t.test('every alert has a test in which it fires, and one in which it is quiet', async (t) => {
  const checks = Object.entries(rules.files)
    .filter(([name]) => name.endsWith('.test.yaml'))
    .flatMap(([, text]) => parse(text).tests.flatMap((each) => each.alert_rule_test ?? []));
  for (const fires of [true, false]) {
    const tested = checks.filter(({ exp_alerts }) => exp_alerts.length > 0 === fires);
    t.same([...new Set(tested.map(({ alertname }) => alertname))].sort(), names);
  }
});

t.test('every alert has a runbook and, in each language, a message', async (t) => {
  const written = globSync(packagePath('rules/runbooks/*')).map((path) => basename(path, '.md'));
  t.same(written.sort(), names);
  for (const { alert, annotations } of alerts) {
    t.equal(annotations!.runbook, `rules/runbooks/${alert}.md`);
    t.match(runbookOf(alert!), /## Meaning.+## Impact.+## Diagnosis.+```sh.+## Mitigation\n\n\S/s);
  }
  for (const language of LANGUAGES) {
    t.same([...Object.keys(rules.messages[language]), 'Heartbeat'].sort(), names, language);
  }
  const docs = readFileSync(packagePath('docs/on-call.md'), 'utf8');
  t.same(
    names.filter((name) => !docs.includes(`runbooks/${name}.md`)),
    [],
  );
});

t.test(
  'rules name only alerts and recordings that exist, and all their timings scale',
  async (t) => {
    const text = everyRule.map(({ expr }) => expr).join('\n');
    const named = [...text.matchAll(/alertname=~?"([^"]+)"/g)].flatMap(([, any]) => any.split('|'));
    const recorded = ['talon:notice_wait_seconds', ...everyRule.map(({ record }) => record)];
    t.same(new Set(named).difference(new Set(names)), new Set());
    t.same(new Set(text.match(/talon:[\w:]+/g)).difference(new Set(recorded)), new Set());

    const explained = everyRule.filter(({ record }) => record === 'talon:explained');
    const asking = alerts.filter(({ alert, expr }) =>
      expr.includes(`talon:inhibited{alertname="${alert}"}`),
    );
    t.same(
      explained.map(({ labels }: any) => labels.alertname).sort(),
      asking.map(({ alert }) => alert).sort(),
      'each symptom asks for its own causes',
    );

    t.ok(alerts.every((rule) => secondsIn(rule.for ?? '0s') <= 600));
    t.notMatch(JSON.stringify(scaleGroups(rules.groups, 0.5)), /(\[|offset |"for":")\d+[smhd]\b/);
  },
);

t.test('the commands, containers and pages in runbooks and messages exist', async (t) => {
  const messages = LANGUAGES.flatMap((language) => Object.values(rules.messages[language]));
  const text = [...names.map(runbookOf), ...messages.flatMap(Object.values)].join('\n');
  const found = (pattern: RegExp) => new Set(text.match(pattern));

  const inDocker = stack.flatMap(({ name, mounts }) => [name, ...mounts.map((m) => m.volume)]);
  t.same(
    found(/(?<=\btalon-)[a-z][\w-]*/g).difference(new Set([...inDocker, REDIS_RELAY])),
    new Set(),
  );
  const pages = [...found(/(?<=\]\()[^)#]+/g)];
  t.same(
    pages.filter((page) => !existsSync(packagePath('rules/runbooks', page))),
    [],
  );

  // A command's help names its subcommands, its flags and the choices that they have.
  const uses = [...found(/(?<=^talon |`talon )[^`\n]+/gm)].map((use) => use.split(' '));
  t.ok(uses.length > 15);
  for (const [command, group] of Map.groupBy(uses, ([first]) => first)) {
    const cli = packagePath('services/cli/main.ts');
    const { stdout } = await execa(process.execPath, [cli, command, '--help']);
    t.match(stdout, `Usage: talon ${command} `);
    const known = new Set(stdout.match(/[\w-]+/g));
    const words = group.flat().filter((word) => !word.startsWith('<'));
    const isEvent = (word: string) => command === 'journal' && EVENT_TYPES.includes(word as never);
    t.same(
      words.filter((word) => !known.has(word) && !isEvent(word)),
      [],
      `talon ${command}`,
    );
  }
});

t.test('Prometheus scrapes each service that is described', async (t) => {
  const config = parse(stack.find(({ name }) => name === 'prometheus')!.files['prometheus.yaml']);
  const targets = config.scrape_configs.flatMap(({ static_configs }) => static_configs);
  const services = stack.filter(({ command, ports }) => command[0] === 'node' && ports.length > 0);
  t.same(
    targets.map(({ labels }) => labels.instance).sort(),
    [...services.map(({ name }) => name), 'alertmanager', 'prometheus'].sort(),
  );
  t.same(
    targets.find(({ labels }) => labels.instance === 'issuer-2'),
    { targets: ['talon-issuer-2:9464'], labels: { job: 'issuer', instance: 'issuer-2' } },
  );
});

t.test('in the demo, no alert advises a command that needs a real server', async (t) => {
  const { messages } = withDemoAdvice(rules, '/demo/logs');
  for (const language of LANGUAGES) {
    const advice = Object.values(messages[language]).map(({ action }) => action);
    t.same(
      advice.filter((text) => /docker|pulumi|journalctl|talon rotate/.test(text)),
      [],
    );
    t.match(messages[language].WebhookHijacked.action, '`talon webhook set`');
    t.match(messages[language].WatchdogSilent.action, '`tail -n 50 /demo/logs/watchdog.log`');
  }
});
