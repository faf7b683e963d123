import { dirname, join } from 'node:path';
import type { Component, Program } from '../stack/component.ts';
import type { Deployment } from '../stack/deployment.ts';
import { describeStack } from '../stack/describe-stack.ts';
import { describeRuleCheck } from '../stack/monitoring/rule-check.ts';
import { loadRules } from '../stack/monitoring/rules.ts';
import type { OwnCertificate } from '../stack/own-certificate.ts';
import { LOOPBACK, type Placement } from '../stack/placement.ts';
import type { Secrets } from '../stack/secrets.ts';
import { describeSimulator } from './simulator.ts';
import type { Site } from './site.ts';

/** All that is decided about a local stack before any of it starts. */
export interface LocalPlan {
  deployment: Deployment;
  secrets: Secrets;
  /** Self-signed, for the simulator's mail server. */
  ownTls: OwnCertificate;
  placement: Placement;
  site: Site;
  cacheDir: string;
  /** For every process. */
  commonEnv: Component['env'];
  /** For every Node process, after the flags that ship. */
  nodeFlags: string[];
}

/** The stack that ships, and the simulator. */
export function describeLocalStack(plan: LocalPlan): Component[] {
  const { deployment, secrets, placement, site, cacheDir } = plan;
  const sampleSite = {
    listen: { host: LOOPBACK, port: placement.port('sample-site') },
    cacheDir: join(cacheDir, 'sample-media'),
    ffmpeg: site.executables.ffmpeg!,
  };
  // The demo's advice names its folder. Without that advice, one pass stands for every folder.
  const ruleCheck = describeRuleCheck({ ...deployment, rules: loadRules() }, placement);
  return [
    describeSimulator(deployment, secrets, placement, {
      sampleSite: deployment.workers ? sampleSite : undefined,
      ownTls: plan.ownTls,
    }),
    ...describeStack(deployment, secrets, placement).map((component) =>
      component.name === ruleCheck.name ? ruleCheck : component,
    ),
  ];
}

/** Gives a component what its image would, and has the bot wait for its Telegram. */
export function adaptLocally(
  component: Component,
  { site: { executables }, cacheDir, commonEnv, nodeFlags }: LocalPlan,
  extraEnv?: object,
): Component {
  // The keeper runs restic, and the pg_dump that lies beside the server.
  const keeperPath = ['postgres', 'restic', 'setpriv'].map((name) => dirname(executables[name]!));
  const programEnv: Partial<Record<Program, object>> = {
    talon: { NODE_COMPILE_CACHE: cacheDir },
    alertmanager: { ALERTMANAGER: executables['prometheus-alertmanager'] },
    keeper: { NODE_COMPILE_CACHE: cacheDir, PATH: keeperPath.join(':') },
    nginx: { PATH: `${dirname(executables.nginx!)}:/usr/bin:/bin` },
  };
  const { command } = component;
  return {
    ...component,
    command: command[0] === 'node' ? command.toSpliced(-1, 0, ...nodeFlags) : command,
    env: { ...component.env, ...commonEnv, ...programEnv[component.program], ...extraEnv },
    after: component.name === 'bot' ? [...component.after, 'simulator'] : component.after,
  };
}
