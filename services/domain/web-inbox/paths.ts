import type { Subject } from '../links/subject.ts';

/** Where the web inbox is, under the appliance's public URL. */
export const INBOX_PATH = '/my';
export const SIGN_IN_PATH = `${INBOX_PATH}/sign-in`;
export const INVITATION_PATH = `${INBOX_PATH}/invitation`;
export const NOTICE_PATH = `${INBOX_PATH}/notice`;
export const PASS_PATH = `${INBOX_PATH}/pass`;

export const sendingPath = (id: string): string => `${INBOX_PATH}/sendings/${id}`;
export const documentPath = (id: string): string => `${INBOX_PATH}/documents/${id}`;

export const PROOFS_PATH = `${INBOX_PATH}/proofs`;
export const proofPath = (sendingId: string): string => `${PROOFS_PATH}/${sendingId}`;
export const proofFilePath = (sendingId: string): string =>
  `${INBOX_PATH}/proof-files/${sendingId}`;
/** The page with the button that downloads it. */
export const subjectPath = (subject: Subject): string =>
  'sendingId' in subject ? sendingPath(subject.sendingId) : documentPath(subject.documentId);

/** The bot answers `/start` with this word by sending a sign-in link. */
export const WEB_START = 'web';

export const SEND_PATH = `${INBOX_PATH}/send`;
export const TAKE_BACK_PATH = `${SEND_PATH}/take-back`;
export const NOTHING_PATH = `${SEND_PATH}/nothing`;
/** nginx lets large bodies through to here, and to what lies below. */
export const UPLOADS_PATH = `${INBOX_PATH}/uploads`;
export const UPLOAD_FORM_PATH = `${UPLOADS_PATH}/form`;
