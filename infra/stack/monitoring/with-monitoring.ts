import type { Component } from '../component.ts';
import type { Deployment } from '../deployment.ts';
import type { Placement } from '../placement.ts';
import type { Secrets } from '../secrets.ts';
import { describeAlertmanager } from './alertmanager.ts';
import { describePrometheus } from './prometheus.ts';
import { describeRuleCheck } from './rule-check.ts';

/** The components, and what watches them. A new service is scraped because it is among them. */
export function withMonitoring(
  components: Component[],
  deployment: Deployment,
  secrets: Secrets,
  placement: Placement,
): Component[] {
  const watched = [...components, describeAlertmanager(deployment, secrets, placement)];
  return [
    ...watched,
    describeRuleCheck(deployment, placement),
    describePrometheus(deployment, watched, placement),
  ];
}
