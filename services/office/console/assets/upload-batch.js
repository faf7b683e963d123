import { element } from './elements.js';
import { fail, form, postFile, postJson, showProgress, words } from './folder-page.js';
import { uploadFiles } from './upload-files.js';

/** Sends the plan that was made for these files. Returns the batch's page, if everything went. */
export async function uploadBatch(offered, request) {
  const opened = await postJson('', request);
  if (!opened.ok) return fail(opened.answer?.message);
  const { id, wanted } = opened.answer;
  async function upload(number) {
    const { path, file } = offered[number];
    const { ok, answer } = await postFile(`/${id}/files/${number}`, file);
    if (!ok) return { path, kind: answer?.kind, message: answer?.message ?? words.broken };
  }
  const progress = showProgress(words.uploading, wanted.length);
  const { refused, fatal } = await uploadFiles(wanted, upload, progress);
  const failures = [...refused, ...fatal].map(({ path, message }) => `${path}: ${message}`);
  const href = `${form.action}/${id}`;
  if (failures.length > 0) {
    const list = element('ul', {}, ...failures.map((text) => element('li', {}, text)));
    return fail(words.notUploaded, list, element('a', { href }, words.toBatch));
  }
  const sent = await postFile(`/${id}/send`, new Blob());
  return sent.ok ? href : fail(sent.answer?.message);
}
