import { Volume } from '@pulumi/docker';
import { USERS, type Component, type VolumeName } from '../stack/component.ts';
import { dockerName } from './docker-placement.ts';
import { userId } from './programs.ts';
import { COPY_NODE } from './shared-node.ts';

export type VolumeOwners = Map<VolumeName, { user: number; groupWrites: boolean }>;

/** It outlives `pulumi destroy`, and the next `pulumi up` adopts it by its name. */
export function createVolume(name: VolumeName): Volume {
  return new Volume(`${name}-volume`, { name: dockerName(name) }, { retainOnDelete: true });
}

/** A volume belongs to the user who writes to it. Another may write only as one of its group. */
export function volumeOwners(components: Component[]): VolumeOwners {
  const writes = components.flatMap((writer) =>
    writer.mounts.filter(({ writable }) => writable).map(({ volume }) => ({ volume, writer })),
  );
  // No service writes to `node`: the handover does.
  const owners: VolumeOwners = new Map([['node', { user: USERS.talon, groupWrites: false }]]);
  for (const [volume, each] of Map.groupBy(writes, ({ volume }) => volume)) {
    const users = [...new Set(each.map(({ writer }) => userId(writer)))];
    const user = users.find((id) =>
      each.every(({ writer }) => userId(writer) === id || writer.groups?.includes(id)),
    );
    if (user === undefined) throw new Error(`Two users write to the volume ${volume}`);
    owners.set(volume, { user, groupWrites: users.length > 1 });
  }
  return owners;
}

/**
 * Docker gives an empty volume the owner and mode of its mount point. The application image has
 * each such folder, so mounting them all once hands them over, and nothing has to run as root.
 * The same job fills the volume `node`.
 */
export function describeVolumeHandover(owners: VolumeOwners): Component {
  return {
    name: 'volumes',
    program: 'talon',
    command: COPY_NODE,
    env: {},
    files: {},
    mounts: [...owners.keys()].map((volume) => ({ volume, writable: true })),
    ports: [],
    networks: [],
    memory: { baseMiB: 160, share: 0 },
    sysctls: {},
    after: [],
    readiness: { kind: 'exit' },
    stop: { signal: 'SIGTERM', graceMs: 1_000 },
  };
}
