const SIGNATURE = /(\.\d+)?\.(sig|p7s|sgn)$/i;

export const isSignature = (name: string): boolean => SIGNATURE.test(name);

export const foldName = (name: string): string => name.normalize('NFC').toLowerCase();

/** What the name of a signature's file begins with. */
export const signedStem = (signature: string): string => signature.replace(SIGNATURE, '');

/**
 * The file that each detached signature signs, among names or paths: `act.pdf.sig`, `act.pdf.2.sig`
 * and `act.sig` all sign `act.pdf`. The last form signs nothing if `act.xml` is there too.
 */
export function pairSignatures(names: readonly string[]): Map<string, string> {
  const files = [...new Set(names)].filter((name) => !isSignature(name));
  const byName = Map.groupBy(files, foldName);
  const byStem = Map.groupBy(files, (name) => foldName(name).replace(/\.[^./]*$/, ''));
  const pairs = new Map<string, string>();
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
