/** Where the web inbox is, under the appliance's public URL. */
export const INBOX_PATH = '/my';
export const SIGN_IN_PATH = `${INBOX_PATH}/sign-in`;
export const INVITATION_PATH = `${INBOX_PATH}/invitation`;
export const NOTICE_PATH = `${INBOX_PATH}/notice`;
export const PASS_PATH = `${INBOX_PATH}/pass`;

/** The page of one sending, by its own id or by that of one of its documents. */
export const sendingPath = (id: string): string => `${INBOX_PATH}/sendings/${id}`;

/** The bot answers `/start` with this word by sending a sign-in link. */
export const WEB_START = 'web';
