import { join } from 'node:path';
import type { Runner } from './runner.ts';

export interface Question {
  message: string;
  default?: string;
  /** Not echoed. */
  secret?: boolean;
  /** What is wrong with an answer, if anything. */
  fault: (answer: string) => Promise<string | undefined>;
}

/** The machine that is being set up, and the operator in front of it. */
export interface Host {
  paths: HostPaths;
  run: Runner;
  say: (...lines: string[]) => void;
  /** Absent without a terminal. */
  ask?: (question: Question) => Promise<string>;
  resolve: (domain: string, type: 'A' | 'AAAA') => Promise<string[]>;
  fetch: typeof fetch;
  freeBytes: (path: string) => Promise<number>;
  addresses: string[];
  architecture: string;
  isRoot: boolean;
  /** The server's port in `SSH_CONNECTION`. */
  sshPort?: number;
  /** The Node 24 that runs this program. */
  nodeProgram: string;
}

export interface HostPaths {
  /** Any path of the system, such as `/etc/fstab`. */
  system: (path: string) => string;
  checkout: string;
  passphrase: string;
  stackConfig: string;
  progress: string;
  apiKey: string;
  caCertificate: string;
  kit: string;
  policies: string;
  backend: string;
  pulumiHome: string;
  pulumiDir: string;
  /** `node`, `pulumi` and `talon`. */
  bin: string;
}

export function hostPaths(checkout: string, root = '/'): HostPaths {
  const system = (path: string) => join(root, path);
  return {
    system,
    checkout,
    passphrase: system('/etc/talon/passphrase'),
    stackConfig: system('/etc/talon/stack.yaml'),
    progress: system('/etc/talon/progress.json'),
    apiKey: system('/etc/talon/api-key'),
    caCertificate: system('/etc/talon/ca.pem'),
    kit: system('/etc/talon/recovery-kit.yaml'),
    policies: system('/etc/talon/policies'),
    backend: system('/var/lib/talon/backend'),
    pulumiHome: system('/var/lib/talon/pulumi'),
    pulumiDir: system('/opt/talon/pulumi'),
    bin: system('/usr/local/bin'),
  };
}
