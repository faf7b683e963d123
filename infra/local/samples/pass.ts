import { z } from 'zod';
import type { LocalStack } from '../local-stack.ts';
import { post } from '../post.ts';
import { SAMPLE_PASS } from './sample-data.ts';

const madePass = z.object({ url: z.string(), pin: z.string() });
export type SamplePass = z.output<typeof madePass>;

/** New on every start: a pass expires, and nothing keeps its address or its PIN. */
export async function makeSamplePass({ access }: LocalStack): Promise<SamplePass> {
  const url = `${access.publicUrl}/api/v1/clients/${SAMPLE_PASS.client}/passes`;
  const body = { name: SAMPLE_PASS.name };
  return madePass.parse(await post('make a sample pass', { url, apiKey: access.apiKey, body }));
}
