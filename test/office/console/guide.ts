import type { Test } from 'tap';
import { WORDING } from '../../../services/domain/links/page-wording.ts';
import { STEPS } from '../../../services/office/console/guide/month-wording.ts';
import { signIn } from '../../support/console.ts';
import type { Stack } from '../../support/stack.ts';

export async function guide(t: Test, stack: Stack) {
  const member = await signIn(stack, 'viewer');
  for (const language of ['en', 'ru'] as const) {
    await member.post('/language', { language });
    const { body } = await member.get('/guide');
    t.match(body, WORDING[language].exhausted.text);
    const pictures = [...body.matchAll(/<img src="([^"]+)" alt="[^"]+"/g)].map(([, url]) => url);
    t.equal(pictures.length, STEPS.length);
    for (const url of pictures) {
      const answer = await fetch(stack.publicUrl + url);
      t.equal(answer.headers.get('content-type'), 'image/webp', url);
      t.ok((await answer.bytes()).length < 60_000 && url.endsWith(`.${language}.webp`));
    }
  }
}
