import { globSync, readFileSync, statSync } from 'node:fs';

export interface Process {
  pid: number;
  parent: number;
  name: string;
  uid: number;
  /** Its command line, which nginx rewrites to tell its state. */
  title: string;
}

/** Every live process that was given this demo's state folder: its children, and theirs. */
export function processesOf(dir: string): Process[] {
  const state = statSync(`${dir}/state`);
  return globSync('/proc/[0-9]*').flatMap((path) => {
    try {
      const held = statSync(`${path}/fd/3`);
      if (held.ino !== state.ino || held.dev !== state.dev) return [];
      const status = readFileSync(`${path}/status`, 'utf8');
      const field = (name: string) => new RegExp(`^${name}:\\s+(\\S+)`, 'm').exec(status)![1]!;
      const [pid, parent, uid] = ['Pid', 'PPid', 'Uid'].map((name) => Number(field(name)));
      const title = readFileSync(`${path}/cmdline`, 'utf8');
      return [{ pid: pid!, parent: parent!, uid: uid!, name: field('Name'), title }];
    } catch {
      // It has ended, or is somebody else's.
      return [];
    }
  });
}
