import { waitFor } from '../../../support/wait.ts';
import { ALERT_BOT, BOT, DOMAIN, PUBLIC_URL, TELEGRAM_URL } from '../../rig/layout.ts';
import { newChat, PATIENCE_MS, talonJson } from '../client.ts';
import { SSH_PORT } from '../ssh.ts';
import type { Vps } from '../vps.ts';
import { statusShows } from './status.ts';
import type { Step } from './step.ts';

const OFFICE_NAME = 'Пример & Co';
const OWN_FILES = '/etc/talon/*.yaml /etc/ufw /etc/fstab /etc/systemd/system /opt/talon /usr/local';

/** The files that the installer may write, and when each last changed. */
const footprint = async (vps: Vps) =>
  (await vps.attempt(`find ${OWN_FILES} -type f -printf '%p %m %s %T@\\n' 2>/dev/null | sort`))
    .text;

export const boot: Step = {
  promise: 'a bare host boots, and takes a clone',
  async run(t, life) {
    await life.replaceHost();
    const { vps } = life;
    t.equal(await vps.run('cat /proc/1/comm'), 'systemd', 'systemd is its first process');
    t.equal((await vps.attempt('which node npm docker ufw')).text, '', 'it has none of the tools');
  },
};

export const interruption: Step = {
  promise: 'a run that is killed inside apt is finished by the next',
  async run(t, { vps, bootstrap }) {
    await vps.run('systemd-run --unit=first-run --setenv=HOME=/root /root/talon/bootstrap.sh');
    // The first of some hundred packages that npm needs.
    const isUnpacking = 'grep -q "status unpacked node-" /var/log/dpkg.log';
    await vps.run(`until ${isUnpacking}; do systemctl -q is-active first-run || exit; sleep 0.2; done
      systemctl kill --signal=KILL first-run; systemctl stop first-run; systemctl reset-failed`);
    t.not((await vps.attempt('dpkg --audit')).text, '', 'packages are left half installed');

    // apt's daily job holds this lock while it updates the lists.
    const holdLock = 'apt-get update -o APT::Update::Pre-Invoke::=sleep\\ 10';
    await vps.run(`systemd-run --collect ${holdLock}`);
    const shown = await vps.run(`${bootstrap} --help`);
    t.match(shown, /left unfinished[^]*Usage:/, 'the next run gets through');
    t.notMatch(shown, /Could not get lock/, 'having waited for another apt');
    t.equal(await vps.run('dpkg --audit'), '', 'every package is whole');
    t.ok(
      (await vps.attempt('ls /usr/sbin/policy-rc.d')).failed,
      'and updates may restart services',
    );
  },
};

export const refusal: Step = {
  promise: 'wrong settings are all named, and nothing is installed',
  async run(t, { vps, bootstrap, rigFlags }) {
    const before = await footprint(vps);
    const wrong = 'export TALON_DOMAIN=no.example.com TALON_BOT_TOKEN=7:x';
    const { failed, text } = await vps.attempt(`${wrong}; ${bootstrap} ${rigFlags}`);
    t.ok(failed, 'it fails');
    t.match(text, /no A record[^]*botToken: Telegram refuses/, 'and says why');
    t.equal(await footprint(vps), before, 'the host is as it was');
  },
};

export const install: Step = {
  promise: 'typed answers lead to a running appliance',
  async run(t, { vps, bootstrap, rigFlags, safeguards }) {
    const terminal = vps.type(`${bootstrap} ${rigFlags}`);
    await terminal.answer(/The domain/, DOMAIN);
    await terminal.answer(/office's name/, OFFICE_NAME);
    await terminal.answer(/reach the office/, '+7 000 000-00-00');
    await terminal.answer(/time zone/, 'Europe/Moscow');
    await terminal.answer(/The language/, 'en');
    await terminal.answer(/token of the clients' bot/, BOT.token);
    await terminal.answer(/token of the alert bot/, ALERT_BOT.token);
    const [, code] = await terminal.sees(/\?start=(\S+)\n/);
    const onCall = newChat(`${TELEGRAM_URL}/alerts`);
    await onCall.send(`/start ${code}`);
    await terminal.answer(/The address, or "local"/, safeguards?.repository ?? 'local');
    if (safeguards) {
      await terminal.answer(/access key ID/, safeguards.keys[0]);
      await terminal.answer(/secret access key/, safeguards.keys[1]);
    }
    await terminal.answer(/Its address, or "none"/, safeguards?.monitor.url ?? 'none');
    const shown = await terminal.succeeded();

    t.match(shown, `Talon is running at ${PUBLIC_URL}`, 'it ends well');
    t.notMatch(shown, BOT.token, 'the token was never shown');
    t.match(shown, /refuses swap/, 'a host that may not swap goes on without');
    const open = new RegExp(`Status: active[^]*${SSH_PORT}/tcp +ALLOW[^]*80/tcp[^]*443/tcp`);
    t.match(await vps.run('ufw status'), open, 'the firewall admits SSH and the web');
    t.equal(await vps.run('cd talon && pulumi config get officeName'), OFFICE_NAME, 'pulumi works');
    const secretFiles = '/etc/talon/{,passphrase,stack.yaml,api-key,recovery-kit.yaml}';
    t.match(await vps.run(`stat -c %a ${secretFiles}`), /^700(\n600){4}$/, "secrets are root's");

    const status = await statusShows(vps, /updates/);
    if (safeguards) {
      t.match(status, /All is well/, 'with a bucket and a monitor, nothing is at risk');
      // The first was the installer's own.
      await waitFor(() => safeguards.monitor.beats > 1, 'a heartbeat', PATIENCE_MS);
    } else {
      t.match(status, /WARN +backups[^]*WARN +heartbeat/, 'going without is shown as a risk');
    }
    const [, invitation] = /first staff invitation[^]*?\?start=(\S+)/.exec(shown)!;
    const admin = newChat();
    await admin.send(`/start ${invitation}`);
    const staff = JSON.stringify(await talonJson(vps, 'staff list'));
    t.match(staff, String(admin.telegramId), 'the printed invitation makes an admin');
    t.match(await vps.run('talon alert test'), /took the test alert/, 'an alert reaches on-call');
  },
};

export const delivery: Step = {
  promise: 'a document is delivered',
  async run(t, { vps, client }) {
    await client.invite(vps);
    await client.send(vps);
    t.ok(await client.downloadsAll(), 'whole');
  },
};

export const secondRun: Step = {
  promise: 'a second run asks nothing and changes nothing',
  async run(t, { vps, bootstrap }) {
    const services =
      'docker ps -q | sort | xargs docker inspect -f "{{.Name}} {{.State.StartedAt}}"';
    const before = [await footprint(vps), await vps.run(services)];
    t.notMatch(await vps.type(bootstrap).succeeded(), /==> (Install|Building|Closing)|API key/);
    t.same([await footprint(vps), await vps.run(services)], before, 'no file, and no container');
  },
};
