// RFC 3161. Import it lazily: most offices have no authority, and the library is large.
import { X509Certificate } from 'node:crypto';
import {
  Certificate,
  MessageImprint,
  SignedData,
  TimeStampReq,
  TimeStampResp,
  TSTInfo,
} from 'pkijs';
import { checkpointText, type Checkpoint } from './checkpoint.ts';

const TIME_STAMPING = '1.3.6.1.5.5.7.3.8';

export interface Timestamp {
  at: Date;
  /** The subject of the certificate that signed it. */
  authority: string;
}

const stampedBytes = (checkpoint: Checkpoint): ArrayBuffer =>
  new TextEncoder().encode(checkpointText(checkpoint)).buffer;

/** It needs no nonce: a replayed reply can only be an earlier stamp of this very checkpoint. */
export async function timestampRequest(checkpoint: Checkpoint): Promise<Buffer> {
  const messageImprint = await MessageImprint.create('SHA-256', stampedBytes(checkpoint));
  const request = new TimeStampReq({ version: 1, messageImprint, certReq: true });
  return Buffer.from(request.toSchema().toBER());
}

/**
 * Undefined unless the reply is a signed stamp of this checkpoint and, if `trusted` is given, its
 * signer's chain led to one of those certificates at the time.
 */
export async function readTimestamp(
  reply: Buffer,
  checkpoint: Checkpoint,
  trusted?: readonly X509Certificate[],
): Promise<Timestamp | undefined> {
  try {
    const { status, timeStampToken } = TimeStampResp.fromBER(new Uint8Array(reply));
    // 0 is "granted", and 1 "granted with modifications".
    if (Number(status.status) > 1) return undefined;
    const token = new SignedData({ schema: timeStampToken!.content as unknown });
    const { eContentType, eContent } = token.encapContentInfo;
    // The library compares the stamped hash only for this type of content.
    if (eContentType !== '1.2.840.113549.1.9.16.1.4') return undefined;
    const { signatureVerified, signerCertificate } = await token.verify({
      signer: 0,
      data: stampedBytes(checkpoint),
      checkChain: trusted !== undefined,
      trustedCerts: trusted?.map(({ raw }) => Certificate.fromBER(new Uint8Array(raw))) ?? [],
      extendedMode: true,
    });
    const signer = new X509Certificate(Buffer.from(signerCertificate!.toSchema().toBER()));
    if (!signatureVerified || !signer.keyUsage.includes(TIME_STAMPING)) return undefined;
    const at = TSTInfo.fromBER(eContent!.getValue()).genTime;
    return { at, authority: signer.subject.replaceAll('\n', ', ') };
  } catch {
    return undefined;
  }
}
