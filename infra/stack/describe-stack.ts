import { checkSettings } from './check-settings.ts';
import type { Component } from './component.ts';
import { hasMedia, workerNames, type Deployment } from './deployment.ts';
import { describeEgress } from './egress.ts';
import { describeInbox } from './inbox.ts';
import { describeKeeper } from './keeper.ts';
import { describeMigrator } from './migrator.ts';
import { withMonitoring } from './monitoring/with-monitoring.ts';
import { describeNginx } from './nginx/describe-nginx.ts';
import { withOutsideParts } from './outside.ts';
import type { Placement } from './placement.ts';
import { describePostgres } from './postgres.ts';
import { describeRedis } from './redis.ts';
import type { Secrets } from './secrets.ts';
import { describeServices } from './services.ts';
import { describeWatchdog } from './watchdog.ts';
import { describeWorkers } from './workers.ts';

/** The whole appliance, each component listed later than those it comes `after`. */
export function describeStack(
  deployment: Deployment,
  secrets: Secrets,
  placement: Placement,
): Component[] {
  checkSettings(deployment, secrets);
  const workers = workerNames(deployment);
  const components = [
    describePostgres(secrets, placement),
    ...(hasMedia(deployment) ? [describeRedis(secrets, placement)] : []),
    describeMigrator(secrets, placement),
    describeKeeper(deployment, secrets, placement),
    ...describeServices(deployment, secrets, placement),
    describeInbox(deployment, secrets, placement),
    describeNginx(deployment, secrets, placement),
    describeWatchdog(deployment, secrets, placement),
    ...(workers.length > 0 ? [describeEgress(deployment, secrets, placement, workers)] : []),
    ...describeWorkers(deployment, secrets, placement),
  ];
  const running = withOutsideParts(components, deployment, secrets, placement);
  return withMonitoring(running, deployment, secrets, placement);
}
