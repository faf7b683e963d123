// The files of one `talon send` are one sending, and so one notice.
import type { SendingRecord } from '../domain/sendings/sending-records.ts';
import { CommandError } from '../platform/terminal/command-error.ts';
import type { Output } from '../platform/terminal/output.ts';
import { unlessForbidden } from './advice.ts';
import type { OfficeApi } from './office-api.ts';
import { wordsOf, type WordsOptions } from './sending-words.ts';

export interface PressOptions extends WordsOptions {
  sending?: string;
}

/** Undefined for one file without words, so that a script's loop over files still makes one notice. */
export async function openPress(
  api: OfficeApi,
  clientCode: string,
  fileCount: number,
  options: PressOptions,
): Promise<string | undefined> {
  const { sending } = options;
  if (sending !== undefined) {
    const client = (await api.get<SendingRecord>(['sendings', sending]).catch(unlessForbidden))
      ?.client;
    if (client && client !== clientCode) {
      throw new CommandError('usage', `That sending is for ${client}, and not for ${clientCode}.`);
    }
    return (await api.post<SendingRecord>(['sendings', sending, 'open'])).id;
  }
  const words = wordsOf(options);
  if (fileCount === 1 && !words.title && !words.note) return undefined;
  return (await api.post<SendingRecord>(['clients', clientCode, 'sendings'], words)).id;
}

/** The files are stored whatever happens here, so a failure only warns. */
export async function closePress(api: OfficeApi, output: Output, id: string): Promise<void> {
  try {
    await api.post(['sendings', id, 'close']);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    output.warn(
      `talon: ${error.message}`,
      `The client is told of the stored files within 15 minutes, or at once with: talon sending close ${id}`,
    );
  }
}
