import { Counter, Gauge, type Registry } from 'prom-client';
import { UPLOAD_REFUSALS } from '../domain/documents/upload-limits.ts';

export interface OfficeMetrics {
  uploads: Counter<'outcome'>;
  uploadedBytes: Counter;
  unauthorized: Counter;
  strayFiles: Gauge;
}

export function createOfficeMetrics(registry: Registry): OfficeMetrics {
  const registers = [registry];
  const uploads = new Counter({
    name: 'talon_uploads_total',
    help: 'Uploads with a good name and client, by outcome.',
    labelNames: ['outcome'],
    registers,
  });
  for (const outcome of ['added', 'repeated', ...UPLOAD_REFUSALS]) uploads.inc({ outcome }, 0);
  return {
    uploads,
    uploadedBytes: new Counter({
      name: 'talon_uploaded_bytes_total',
      help: 'The size of the documents added.',
      registers,
    }),
    unauthorized: new Counter({
      name: 'talon_api_unauthorized_total',
      help: 'API calls with a missing, unknown or revoked key.',
      registers,
    }),
    strayFiles: new Gauge({
      name: 'talon_stray_files',
      help: 'Old stored files without a row that the last sweep dared not remove.',
      registers,
    }),
  };
}
