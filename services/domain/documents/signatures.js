// JavaScript, because the console's pages load it too: see `office/console/assets.ts`.
const SIGNATURE = /(\.\d+)?\.(sig|p7s|sgn)$/i;

/** @param {string} name */
export const isSignature = (name) => SIGNATURE.test(name);

/** @param {string} name */
export const foldName = (name) => name.normalize('NFC').toLowerCase();

/**
 * What the name of a signature's file begins with.
 * @param {string} signature
 */
export const signedStem = (signature) => signature.replace(SIGNATURE, '');

/**
 * The file that each detached signature signs, among names or paths: `act.pdf.sig`, `act.pdf.2.sig`
 * and `act.sig` all sign `act.pdf`. The last form signs nothing if `act.xml` is there too.
 * @param {readonly string[]} names
 */
export function pairSignatures(names) {
  const files = [...new Set(names)].filter((name) => !isSignature(name));
  const byName = Map.groupBy(files, foldName);
  const byStem = Map.groupBy(files, (name) => foldName(name).replace(/\.[^./]*$/, ''));
  /** @type {Map<string, string>} */
  const pairs = new Map();
  for (const signature of names.filter(isSignature)) {
    const stems = [
      foldName(signature).replace(/\.[^.]*$/, ''),
      foldName(signature).replace(SIGNATURE, ''),
    ];
    const [file, rival] =
      stems.map((stem) => byName.get(stem) ?? byStem.get(stem)).find(Boolean) ?? [];
    if (file !== undefined && rival === undefined) pairs.set(signature, file);
  }
  return pairs;
}

/**
 * The one of `others` that a file of this name signs, if it is a signature. Of namesakes, the last.
 * @template {{ name: string }} File
 * @param {string} name
 * @param {readonly File[]} others
 */
export function fileSignedBy(name, others) {
  if (!isSignature(name)) return undefined;
  const files = others.filter((other) => !isSignature(other.name));
  const signed = pairSignatures([...files.map((file) => file.name), name]).get(name);
  return files.findLast((file) => file.name === signed);
}

/**
 * Those that the client can get, as a list to read.
 * @param {{ signatures: readonly { name: string, recalled: boolean }[] }} document
 */
export const signatureNames = ({ signatures }) =>
  signatures.flatMap(({ name, recalled }) => (recalled ? [] : name)).join(', ');
