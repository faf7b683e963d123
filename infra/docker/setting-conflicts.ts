import { redisPairFaults } from '../stack/outside-settings.ts';
import { ownCertificateFaults } from '../stack/own-certificate.ts';
import { stackSettings, type SettingName } from './settings.ts';

/** Settings by name, as the operator wrote them. */
export type Written = Partial<Record<string, string>>;

export interface Conflict {
  /** The setting to mend. */
  name: SettingName;
  /** Begins with that name. */
  text: string;
  /** It is mended by removing it, not by another value. */
  isNeedless?: true;
}

function certificateFaults({ certificate, certificateKey: key, domain }: Written): string[] {
  if (certificate === undefined) {
    return key === undefined ? [] : ['certificate: not set, though certificateKey is'];
  }
  if (key === undefined) return ['certificateKey: not set, though certificate is'];
  const hostname = stackSettings.shape.domain.safeParse(domain).data;
  return hostname === undefined ? [] : ownCertificateFaults({ certificate, key }, hostname);
}

/** Faults between settings, so far as each can be read. For the installer and for Pulumi alike. */
export function settingConflicts(written: Written): Conflict[] {
  const conflicts: Conflict[] = [
    ...certificateFaults(written),
    ...redisPairFaults(written.redisUrl, written.redisWorkerUrl),
  ].map((text) => ({ name: text.split(':')[0] as SettingName, text }));
  const images = stackSettings.shape.images.safeParse(written.images).data;
  if (written.ytDlpVersion !== undefined && images?.base) {
    const text = 'ytDlpVersion: has no effect, since images.base brings its own yt-dlp';
    conflicts.push({ name: 'ytDlpVersion', text, isNeedless: true });
  }
  return conflicts;
}
