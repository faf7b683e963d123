import { randomUUID } from 'node:crypto';
import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { isJournalled } from '../domain/access/document-kinds.ts';
import type { Admitted } from '../domain/links/rules/admission.ts';
import { noteUnreadable } from '../domain/links/rules/breaks.ts';
import type { ByteRange } from '../domain/links/rules/byte-ranges.ts';
import type { LinkLedger } from '../domain/links/storage/link-ledger.ts';
import type { IssuerRun, Link } from '../domain/links/link.ts';
import type { Refusal } from '../domain/links/rules/refusal.ts';
import { openLinkFile, type FileSources } from '../domain/links/link-file.ts';
import type { DocumentReader } from '../domain/store/document-store.ts';
import { subjectOf } from '../domain/links/subject.ts';
import type { Requester } from '../platform/http/requester.ts';
import type { Logger } from '../platform/service/logging.ts';
import type { IssuerMetrics } from './metrics.ts';
import { blockEnd, pump } from './pump.ts';
import { watchForStall } from './stall-watch.ts';
import { StreamLease } from './stream-lease.ts';

export interface Transfer extends Pick<Admitted, 'link' | 'attemptId'> {
  range: ByteRange;
  by: Requester;
  response: ServerResponse;
  status: number;
  headers: OutgoingHttpHeaders;
}

/** Unless it is `answered`, nothing has been written to the response. */
export type TransferOutcome = { kind: 'answered' } | { kind: 'unreadable' } | Refusal | undefined;

export interface Transfers {
  run(transfer: Transfer): Promise<TransferOutcome>;
  /** Renews the leases that are due, all at once so that they share a commit. */
  beat(): void;
  cutRevoked(linkIds: Set<number>): void;
  /** Cuts the open streams as the server's fault, and waits until that is journalled. */
  stop(): Promise<void>;
}

interface Dependencies {
  issuer: IssuerRun;
  ledger: LinkLedger;
  sources: FileSources;
  metrics: IssuerMetrics;
  log: Logger;
}

export function createTransfers({
  issuer,
  ledger,
  sources,
  metrics,
  log,
}: Dependencies): Transfers {
  const leases = new Set<StreamLease>();
  const running = new Set<Promise<unknown>>();
  let stopped = false;

  function reportUnreadable(error: unknown, link: Link): void {
    if (isJournalled(link)) metrics.unreadable.inc();
    log.error({ error, ...subjectOf(link) }, 'cannot read a stored document');
  }

  async function stream(
    transfer: Transfer,
    reader: DocumentReader,
    firstBlock: Buffer[],
  ): Promise<TransferOutcome> {
    const { link, attemptId, range, by, response } = transfer;
    const [start, end] = range;
    if (response.destroyed) return { kind: 'answered' };
    const id = randomUUID();
    const report = { id, attemptId, start, end, position: start, stalled: false, issuer, by };
    const lease = new StreamLease(ledger, {
      link,
      report,
      isStalled: watchForStall(response, report, link.terms.leaseMs),
      onCut: () => response.destroy(),
    });
    const opened = await lease.open(blockEnd(link, start, end));
    if (opened?.kind !== 'granted') return opened;

    const onClose = (): void => lease.cut(stopped ? 'issuer-stopped' : 'connection-closed');
    leases.add(lease);
    const counted = isJournalled(link) ? metrics : undefined;
    counted?.openStreams.inc();
    try {
      if (response.destroyed) onClose();
      response.on('close', onClose).writeHead(transfer.status, transfer.headers);
      await pump(response, reader, lease, { firstBlock, link });
    } catch (error) {
      reportUnreadable(error, link);
      lease.cut('unreadable');
    }
    response.off('close', onClose).end();
    leases.delete(lease);
    counted?.openStreams.dec();
    counted?.writtenBytes.inc(report.position - start);
    await lease.close().catch((error: unknown) => log.error({ error }, 'cannot close a stream'));
    return { kind: 'answered' };
  }

  /** The first block is read before anything is committed, so an unreadable file spends nothing. */
  async function run(transfer: Transfer): Promise<TransferOutcome> {
    const { link, attemptId, range, by } = transfer;
    let reader: DocumentReader | undefined;
    let firstBlock: Buffer[];
    try {
      reader = await openLinkFile(link, sources);
      firstBlock = await reader.read(range[0], blockEnd(link, ...range));
    } catch (error) {
      reportUnreadable(error, link);
      await reader?.close();
      await ledger.decide({ id: link.id }, (change) => noteUnreadable(change, attemptId, by));
      return { kind: 'unreadable' };
    }
    try {
      return await stream(transfer, reader, firstBlock);
    } finally {
      await reader.close();
    }
  }

  return {
    run(transfer) {
      const outcome = run(transfer).finally(() => running.delete(outcome));
      running.add(outcome);
      return outcome;
    },
    beat() {
      for (const lease of leases) void lease.beat();
    },
    cutRevoked(linkIds) {
      for (const lease of leases) if (linkIds.has(lease.linkId)) lease.cut('revoked');
    },
    async stop() {
      stopped = true;
      for (const lease of leases) lease.cut('issuer-stopped');
      await Promise.allSettled(running);
    },
  };
}
