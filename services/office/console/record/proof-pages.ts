import { proofFile, type Proof } from '../../../domain/proofs/proof.ts';
import type { ConsolePage, Reply } from '../page.ts';

function download(id: string, proof: Proof): Reply {
  const { name, text } = proofFile(id, proof);
  return { download: { name, type: 'application/json', body: text } };
}

export const proofPages: ConsolePage[] = [
  {
    method: 'get',
    right: 'read',
    path: '/documents/{id}/proof',
    handle: async ({ call, params }) =>
      download(params.id!, await call('getDocumentProof', { params })),
  },
  {
    method: 'get',
    right: 'read',
    path: '/sendings/{id}/proof',
    handle: async ({ call, params }) =>
      download(params.id!, await call('getSendingProof', { params })),
  },
];
