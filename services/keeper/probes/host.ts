import { statfs } from 'node:fs/promises';
import { freemem, loadavg, totalmem } from 'node:os';
import { probe, type Probe } from './probe.ts';

/** A container sees its host's memory and load, and the disk under its volumes. */
export function hostProbe(documentsDir: string): Probe {
  return probe({
    name: 'the host',
    gauges: {
      talon_disk_free_bytes: 'The room left on the disk that holds the documents.',
      talon_disk_size_bytes: 'The size of that disk.',
      talon_host_memory_available_bytes: 'The memory that the host can give without swapping.',
      talon_host_memory_size_bytes: "The host's memory.",
      talon_host_load1: "The host's load average over a minute.",
    },
    async read() {
      const { bavail, blocks, bsize } = await statfs(documentsDir);
      return {
        talon_disk_free_bytes: bavail * bsize,
        talon_disk_size_bytes: blocks * bsize,
        talon_host_memory_available_bytes: freemem(),
        talon_host_memory_size_bytes: totalmem(),
        talon_host_load1: loadavg()[0]!,
      };
    },
  });
}
