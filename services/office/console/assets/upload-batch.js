import { element, fail, form, postFile, postJson, showProgress, words } from './folder-page.js';
import { inParallel } from './hash-files.js';

/** Refusals of one file. After any other, the next upload would only fail too. */
const OF_ONE_FILE = ['other-content', 'empty-file', 'too-large'];

/** Sends the plan that was made for these files. Returns the batch's page, if everything went. */
export async function uploadBatch(offered, request) {
  const opened = await postJson('', request);
  if (!opened.ok) return fail(opened.answer?.message);
  const { id, wanted } = opened.answer;
  const progress = showProgress(words.uploading, wanted.length);
  const failures = [];
  let [done, isStopped] = [0, false];
  await inParallel(wanted, async (number) => {
    if (isStopped) return;
    const { path, file } = offered[number];
    const { ok, answer } = await postFile(`/${id}/files/${number}`, file);
    if (!ok) failures.push(`${path}: ${answer?.message ?? words.broken}`);
    isStopped ||= !ok && !OF_ONE_FILE.includes(answer?.kind);
    progress(++done);
  });
  const href = `${form.action}/${id}`;
  if (failures.length > 0) {
    const list = element('ul', {}, ...failures.map((text) => element('li', {}, text)));
    return fail(words.notUploaded, list, element('a', { href }, words.toBatch));
  }
  const sent = await postFile(`/${id}/send`, new Blob());
  return sent.ok ? href : fail(sent.answer?.message);
}
