import { join } from 'node:path';
import { z } from 'zod';
import type { LocalStack } from '../local-stack.ts';
import { post } from '../post.ts';
import { remember, writeStateFile } from '../state-file.ts';
import { SAMPLE_CLIENTS, SAMPLE_STAFF } from './sample-data.ts';

const NO_SUCH_MEMBER = 404;
const NO_SUCH_CLIENT = 404;

/** An administrator whose account in the web chat has accepted the invitation. */
async function addMember({ access }: LocalStack): Promise<string> {
  const { code, staff } = z.object({ code: z.string(), staff: z.object({ id: z.guid() }) }).parse(
    await post('add a sample staff member', {
      url: `${access.publicUrl}/api/v1/staff/invitations`,
      apiKey: access.apiKey,
      body: { name: SAMPLE_STAFF.label.en, role: 'admin' },
    }),
  );
  await post("accept the sample staff member's invitation", {
    url: `${access.simulatorUrl}/users/${SAMPLE_STAFF.id}/messages`,
    body: { text: `/start ${code}` },
  });
  for (const { code } of SAMPLE_CLIENTS.filter(({ hasMember }) => hasMember)) {
    await post('give the sample staff member a client', {
      url: `${access.publicUrl}/api/v1/clients/${code}/responsible`,
      apiKey: access.apiKey,
      body: { responsible: staff.id },
      tolerate: [NO_SUCH_CLIENT],
    });
  }
  return staff.id;
}

/** A way into the console. The member is added on the first start, and again if removed since. */
export async function sampleSignInUrl(stack: LocalStack): Promise<string> {
  const { publicUrl, apiKey } = stack.access;
  const file = join(stack.site.stateDir, 'sample-staff.json');
  const linkFor = (id: string, tolerate?: number[]): Promise<unknown> =>
    post('make a sign-in link', {
      url: `${publicUrl}/api/v1/staff/${id}/sign-in-links`,
      apiKey,
      tolerate,
    });
  let link = await linkFor(await remember(file, z.guid(), () => addMember(stack)), [
    NO_SUCH_MEMBER,
  ]);
  if (!link) {
    const id = await addMember(stack);
    writeStateFile(file, id);
    link = await linkFor(id);
  }
  return z.object({ url: z.string() }).parse(link).url;
}
