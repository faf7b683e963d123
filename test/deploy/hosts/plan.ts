/** What bootstrap.long.ts prepares on this machine, and hands to the scenario in the rig. */
export interface Plan {
  /** The rig's folder. */
  dir: string;
  cacheDir: string;
  /** The root that the stand-in images are cut from. */
  rootFile: string;
  /** The tar of each bare system, by Debian's version. */
  systems: Record<string, string>;
  /** How the names of the hosts' control groups begin. */
  groupName: string;
  proxySocket: string;
  keep: boolean;
}
