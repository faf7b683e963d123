// How `talon upgrade` steers a deploy. The version that is being replaced gives these signals to
// the one that replaces it, so they must keep their names.

/** In the checkout, for as long as an upgrade is unfinished. */
export const UPGRADE_DIR = '.upgrade';

/** While this file exists, no port is published. A file, so that it outlasts a reboot. */
export const CLOSED_FILE = `${UPGRADE_DIR}/closed`;

/** With this variable set, `pulumi preview` pulls every image again, and builds Talon's own. */
export const RENEW_IMAGES = 'TALON_RENEW_IMAGES';
