import { realpath, statfs } from 'node:fs/promises';

/** Linux's numbers for NFS, SMB in three versions, FUSE (sshfs, rclone, WebDAV), 9P and Ceph. */
const NETWORK_TYPES = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x65735546, 0x01021997, 0x00c36400];

/** Whether a folder may lie on another machine, which dates its files by a clock of its own. */
export async function isShare(folder: string): Promise<boolean> {
  // Windows resolves a mapped drive to \\server\share, and macOS mounts shares in /Volumes.
  if (/^(\\\\|\/Volumes\/)/.test(await realpath(folder))) return true;
  return NETWORK_TYPES.includes((await statfs(folder)).type);
}
