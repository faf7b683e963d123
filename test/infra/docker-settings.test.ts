import { readFile } from 'node:fs/promises';
import t from 'tap';
import { readSettings } from '../../infra/docker/read-settings.ts';
import { stackSettings } from '../../infra/docker/settings.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { makeCertificate } from '../support/certificates.ts';
import { GENERATED, sampleConfig, SETTINGS } from './docker-config.ts';

function refusal(config) {
  try {
    readSettings(config);
  } catch (error) {
    return error.message;
  }
  throw new Error('The config was accepted');
}

t.test('every fault is reported at once, with the command that mends it', async (t) => {
  const config = sampleConfig({
    domain: 'https://docs.example.com/',
    timeZone: undefined,
    botToken: 'the-mistyped-token',
    alertChatId: '@oncall',
    backupRepository: '/mnt/backups',
    backupEnv: '{"KEY":"the-cut-off-key',
    images: '{"ngnix":"nginx:1.30"}',
    secrets: JSON.stringify({ ...GENERATED, documentKey: 'the-short-key' }),
    domian: 'docs.example.com',
    policiesDir: t.testdir({ 'links.yaml': 'ttl: soon' }),
  });
  config['talon:heartbeatUrl'].secret = false;
  const message = refusal(config);
  for (const expected of [
    /domain: expected a host name.*\n +pulumi config set domain docs.example.com/,
    /timeZone: not set\n +pulumi config set timeZone Europe\/Moscow/,
    /botToken: expected a token.*\n +pulumi config set --secret botToken\n/,
    /alertChatId: expected.*\n +pulumi config set alertChatId -- -100/,
    /backupRepository: expected a restic repository.*\n +pulumi config set backupRepository s3:/,
    /backupEnv: expected JSON\n +pulumi config set --secret backupEnv/,
    /images: ngnix: no such key/,
    /secrets: documentKey: expected 32 bytes.*\n +.\/bootstrap.sh/,
    /domian: no such setting.*\n +pulumi config rm domian/,
    /heartbeatUrl: is kept unencrypted\n.*pulumi config set --secret heartbeatUrl/,
    /links.yaml: ttl: /,
  ]) {
    t.match(message, expected);
  }
  t.notMatch(message, /the-mistyped|the-cut-off|the-short|the-heartbeat/);
});

t.test('settings that contradict each other are refused', async (t) => {
  t.match(refusal(sampleConfig({ alertBotToken: '123456:newer' })), 'is the same bot');
  const { certificate, key } = await makeCertificate('DNS:other.example.com');
  t.match(refusal(sampleConfig({ certificate })), 'certificateKey: not set');
  t.match(
    refusal(sampleConfig({ certificate, certificateKey: key })),
    /not for docs.example.com\n +pulumi config set certificate </,
  );
});

t.test('defaults fill the rest, and other namespaces are left alone', async (t) => {
  const config = sampleConfig({
    domain: ' Docs.Example.com',
    images: '{"redis":"mirror/redis:8"}',
  });
  const { settings } = readSettings({ ...config, 'docker:host': { value: 'x', secret: false } });
  t.match(settings, {
    domain: /^docs\.example\.com$/,
    alertChatId: Number(SETTINGS.alertChatId),
    backupTime: '03:30',
    images: { redis: 'mirror/redis:8', nginx: /^nginx:\d/ },
  });
});

t.test('a backup time needs no leading zero', async (t) => {
  t.equal(readSettings(sampleConfig({ backupTime: '3:30' })).settings.backupTime, '3:30');
  t.match(refusal(sampleConfig({ backupTime: '24:00' })), 'backupTime: expected a time of day');
});

t.test('the manual has every key', async (t) => {
  const page = await readFile(packagePath('docs/settings.md'), 'utf8');
  for (const key of Object.keys(stackSettings.shape)) t.ok(page.includes(`| \`${key}\``), key);
});

t.test('JSON that a Windows editor saved is read', async (t) => {
  const text = '\uFEFF{"host": "smtp.example.com",\r\n"from": "office@example.com"}\r\n';
  t.match(stackSettings.shape.smtp.parse(text), { host: 'smtp.example.com', port: 587 });
});
