import { stringify } from 'yaml';
import type { Component } from '../component.ts';
import type { Deployment } from '../deployment.ts';
import type { Placement } from '../placement.ts';
import { wordedGroups } from './rules.ts';

/** Runs the rules' tests. As a job that needs nothing, it goes first in a rollout. */
export function describeRuleCheck({ rules, office }: Deployment, placement: Placement): Component {
  const files = {
    ...rules.files,
    // Loads them all as Prometheus will, which finds a fault in a message or an untested file.
    'worded.yaml': stringify({ groups: wordedGroups(rules, office.language) }),
    'worded.test.yaml': stringify({ rule_files: ['worded.yaml'], tests: [{ interval: '1m' }] }),
  };
  const tests = Object.keys(files)
    .filter((name) => name.endsWith('.test.yaml'))
    .map((name) => `${placement.configDir('rule-check')}/${name}`);
  return {
    name: 'rule-check',
    program: 'prometheus',
    command: ['promtool', 'test', 'rules', ...tests],
    env: {},
    files,
    mounts: [],
    ports: [],
    networks: [],
    memory: { baseMiB: 256, share: 0 },
    sysctls: {},
    after: [],
    readiness: { kind: 'exit' },
    stop: { signal: 'SIGTERM', graceMs: 1_000 },
  };
}
