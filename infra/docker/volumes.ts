import { Volume } from '@pulumi/docker';
import type { Component, VolumeName } from '../stack/component.ts';
import { dockerName } from './docker-placement.ts';
import { userId } from './programs.ts';

export type VolumeOwners = Map<VolumeName, number>;

/** It outlives `pulumi destroy`, and the next `pulumi up` adopts it by its name. */
export function createVolume(name: VolumeName): Volume {
  return new Volume(`${name}-volume`, { name: dockerName(name) }, { retainOnDelete: true });
}

/** A volume belongs to the user who writes to it. */
export function volumeOwners(components: Component[]): VolumeOwners {
  const owners: VolumeOwners = new Map();
  for (const component of components) {
    for (const { volume } of component.mounts.filter(({ writable }) => writable)) {
      if ((owners.get(volume) ?? userId(component)) !== userId(component)) {
        throw new Error(`Two users write to the volume ${volume}`);
      }
      owners.set(volume, userId(component));
    }
  }
  return owners;
}

/**
 * Docker gives an empty volume the owner of the folder that it is mounted on. The application image
 * has each such folder, so mounting them all once hands them over, and nothing has to run as root.
 */
export function describeVolumeHandover(owners: VolumeOwners): Component {
  return {
    name: 'volumes',
    program: 'talon',
    command: ['node', '--version'],
    env: {},
    files: {},
    mounts: [...owners.keys()].map((volume) => ({ volume, writable: true })),
    ports: [],
    networks: [],
    memory: { baseMiB: 64, share: 0 },
    sysctls: {},
    after: [],
    readiness: { kind: 'exit' },
    stop: { signal: 'SIGTERM', graceMs: 1_000 },
  };
}
