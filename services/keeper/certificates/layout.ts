/** In the volume that nginx reads: the key and the chain in one file, so that they change as one. */
export const SERVED_FILE = 'served.pem';
/** In the same volume: the files that nginx serves under `CHALLENGE_PATH`. */
export const CHALLENGES_DIR = 'challenges';
export const CHALLENGE_PATH = '/.well-known/acme-challenge/';
