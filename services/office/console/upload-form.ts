import { html, type Content, type Html } from '../../platform/text/html.ts';
import { CORRECTION_WORDING } from './documents/correction-wording.ts';
import { postForm } from './forms.ts';
import type { Visit } from './page.ts';
import { notice } from './parts.ts';
import { wordsFields } from './sendings/words-fields.ts';

export interface UploadForm {
  /** A page that `takesFiles`. */
  action: string;
  /** The words on the button, which should say where the files go. */
  send: string;
  /** The page that takes a folder, which is offered when one is dropped here. */
  folderPage: string;
  /** Fields and words above the files. */
  before?: Content;
}

/** Without `upload.js` among the view's assets, or without scripts, it is a plain form with files. */
export function uploadForm(visit: Visit, { action, send, folderPage, before }: UploadForm): Html {
  const { script, open, folder, folderAsBatch } = CORRECTION_WORDING[visit.language];
  const words = { ...visit.words.upload, ...script, open };
  // Enter in a field presses a form's first button. The hidden one keeps that from sending the files.
  return postForm(
    visit,
    action,
    html`<button hidden disabled></button>${before}${wordsFields(visit)}
<label class="drop"><span><b>${words.choose}</b> <span data-drop-hint hidden>${words.drop}</span></span><input type="file" name="files" multiple required></label>
<div data-folder-offer hidden>${notice('warn', html`${folder} <a href="${folderPage}">${folderAsBatch}</a>`)}</div>
<ul class="uploads"></ul>
<p role="status"></p>
<button>${send}<span data-audience-echo></span></button>`,
    html`enctype="multipart/form-data" data-upload="${JSON.stringify(words)}"`,
  );
}
