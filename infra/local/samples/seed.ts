import { join } from 'node:path';
import { z } from 'zod';
import { documentsPolicy } from '../../../services/domain/documents/policy.ts';
import type { LocalStack } from '../local-stack.ts';
import { post } from '../post.ts';
import { remember } from '../state-file.ts';
import { samplePdf } from './pdf.ts';
import { SAMPLE_ACCOUNTS, SAMPLE_ADDRESS, SAMPLE_CLIENTS, SAMPLE_STAFF } from './sample-data.ts';

const CODE_TAKEN = 409;
const NO_ROOM = 507;

async function addSamples({ access, deployment }: LocalStack): Promise<void> {
  const { apiKey } = access;
  const clients = `${access.publicUrl}/api/v1/clients`;
  const { maxSize } = documentsPolicy.parse(deployment.policies.documents);
  for (const { code, name, contacts, documents } of SAMPLE_CLIENTS) {
    const client = { url: clients, apiKey, body: { code, name, contacts }, tolerate: [CODE_TAKEN] };
    // A start that was cut short may have added it.
    if (!(await post('add a sample client', client))) continue;
    for (const { name, heading, scanBytes } of documents) {
      const lines = [`Prepared by ${deployment.office.name}.`, 'A sample with no real figures.'];
      const body = samplePdf(heading, lines, scanBytes);
      // An operator who tries a strict policy still gets a demo, with the samples that it admits.
      if (body.length > maxSize) continue;
      const url = `${clients}/${code}/documents?name=${encodeURIComponent(name)}`;
      await post('add a sample document', { url, apiKey, body, tolerate: [NO_ROOM] });
    }
  }
  await post('ask a sample client for files', {
    url: `${access.publicUrl}/api/v1/requests`,
    apiKey,
    body: {
      clients: [SAMPLE_CLIENTS[0]!.code],
      title: 'Documents for this month',
      items: ['Bank statement', 'Sales acts', 'Receipts'],
      due: new Date(Date.now() + 10 * 86_400_000).toISOString().slice(0, 10),
    },
  });
}

/** Through the API, as an office would, and only on the first start. */
export async function seedOnce(stack: LocalStack): Promise<void> {
  await remember(join(stack.site.stateDir, 'seeded.json'), z.literal(true), async () => {
    await addSamples(stack);
    return true as const;
  });
}

/** The invitations are new on every start: they expire, and nothing keeps their codes. */
export async function postTour({ access, deployment }: LocalStack): Promise<void> {
  const invite = async (code: string, body?: object): Promise<string> => {
    const url = `${access.publicUrl}/api/v1/clients/${code}/invitations`;
    const invitation = await post('invite a sample account', { url, apiKey: access.apiKey, body });
    return z.object({ url: z.string() }).parse(invitation).url;
  };
  await invite(SAMPLE_ADDRESS.client, { email: SAMPLE_ADDRESS.email });
  const people: object[] = await Promise.all(
    SAMPLE_ACCOUNTS.map(async ({ invitedTo, ...account }) => ({
      ...account,
      invitationUrl: invitedTo && (await invite(invitedTo)),
    })),
  );
  await post('set up the web chat', {
    url: `${access.simulatorUrl}/tour`,
    body: {
      officeName: deployment.office.name,
      people: people.toSpliced(-1, 0, { ...SAMPLE_STAFF, isStaff: true }),
      sampleVideoUrl: access.sampleVideoUrl,
    },
  });
}
