import { readFile, writeFile } from 'node:fs/promises';
import { sql } from 'slonik';
import { mendingChores } from '../../services/keeper/mending/chores.ts';
import { PASS_HOURS } from '../../services/keeper/mending/read-back.ts';
import { log, never, type startBackupRig } from './backup-rig.ts';

export async function flipByte(path: string) {
  const bytes = await readFile(path);
  bytes[bytes.length >> 1] ^= 1;
  await writeFile(path, bytes);
}

/** The keeper's chores on a rig, to be run one at a time. */
export async function mendingOn({ owner, site }: Awaited<ReturnType<typeof startBackupRig>>) {
  const [readBack, , mend] = await mendingChores(owner, site, log);
  return {
    mend: () => mend.run(never),
    /** Reads what is due when so much of a pass's time has gone. */
    async readBack(share = 1) {
      await owner.query(sql.unsafe`
        update read_back set after_document = default,
          pass_began_at = now() - ${share * PASS_HOURS} * interval '1 hour'
      `);
      await readBack.run(never);
    },
    stateOf: ({ id }: { id: string }) =>
      owner.maybeOneFirst(sql.unsafe`select state from file_faults where document_id = ${id}`),
  };
}
