import { log } from '@pulumi/pulumi';
import type { Component } from '../stack/component.ts';
import { describeStack } from '../stack/describe-stack.ts';
import { createContainers } from './containers.ts';
import { EXTRA_CA_FILE, placeInDocker } from './docker-placement.ts';
import { createImages } from './images.ts';
import type { Machine } from './machine.ts';
import { outdatedPins } from './outdated-pins.ts';
import { PROGRAMS } from './programs.ts';
import type { StackConfig } from './pulumi-config.ts';
import { readSettings } from './read-settings.ts';
import { withSharedNode } from './shared-node.ts';
import { deploymentOf, secretsOf } from './stack-inputs.ts';
import { describeVolumeHandover, volumeOwners } from './volumes.ts';

function trustingExtraCa(component: Component): Component {
  if (!PROGRAMS[component.program].runsNode) return component;
  return { ...component, env: { ...component.env, NODE_EXTRA_CA_CERTS: `/app/${EXTRA_CA_FILE}` } };
}

/** Whatever can be refused is refused before the first resource is declared. */
export async function deployAppliance(
  config: StackConfig,
  machine: Machine,
): Promise<{ url: string; bot: string }> {
  const { settings, policies } = readSettings(config);
  const host = {
    memoryMiB: settings.hostMemoryMiB ?? machine.size.memoryMiB,
    cpus: settings.hostCpus ?? machine.size.cpus,
  };
  const placement = placeInDocker(host, settings.issuers);
  const deployment = {
    ...deploymentOf(settings, policies, host),
    hostAddresses: machine.addresses,
  };
  const { caCertificate } = settings;
  const described = describeStack(deployment, secretsOf(settings), placement).map(withSharedNode);
  const components = caCertificate === undefined ? described : described.map(trustingExtraCa);
  const owners = volumeOwners(components);
  const { engine, platform, upgrade } = machine;
  const [runs, mtu] = [await engine.runs(), await machine.mtu()];
  const context = await machine.stage({ owners, caCertificate });

  for (const sentence of outdatedPins(settings)) await log.warn(sentence);
  if (upgrade.isClosed) {
    await log.warn('Ports 80 and 443 stay closed until `talon upgrade` has finished.');
  }

  const programs = new Set(components.map(({ program }) => program));
  const builder = { engine, context, platform, buildsOnPreview: upgrade.renewsImages };
  const imageIds = await createImages(settings, programs, builder);
  createContainers([describeVolumeHandover(owners), ...components], {
    placement,
    host,
    imageIds,
    runs,
    mtu,
    isClosed: upgrade.isClosed,
  });
  return { url: deployment.publicUrl, bot: `https://t.me/${settings.botUsername}` };
}
