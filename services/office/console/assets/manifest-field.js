// The manifest is kept apart from its input, so that choosing the same file again is a change.
import { form } from './folder-page.js';

const fields = form.elements;
let file;

export const manifestName = () => file?.name;

export function setManifest(chosen) {
  file = chosen;
  fields.manifest.value = '';
  fields.manifestName.value = file?.name ?? '';
  fields.noManifest.hidden = !file;
}

/** Undefined if there is none, and null once it has changed on disk: the browser then refuses it. */
export async function readManifest() {
  if (!file) return undefined;
  const content = await new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result.split('base64,')[1] ?? ''));
    reader.addEventListener('error', () => resolve(null));
    reader.readAsDataURL(file);
  });
  if (content === null) return null;
  return {
    content,
    encoding: fields.encoding.value || undefined,
    codeColumn: fields.codeColumn.value.trim() || undefined,
    titleColumn: fields.titleColumn.value.trim() || undefined,
    noteColumn: fields.noteColumn.value.trim() || undefined,
  };
}
