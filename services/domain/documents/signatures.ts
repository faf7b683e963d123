const SIGNATURE = /(\.\d+)?\.(sig|p7s|sgn)$/i;

export const isSignature = (name: string): boolean => SIGNATURE.test(name);

const fold = (name: string): string => name.normalize('NFC').toLowerCase();

/**
 * The file that each detached signature signs, among names or paths: `act.pdf.sig`, `act.pdf.2.sig`
 * and `act.sig` all sign `act.pdf`. The last form signs nothing if `act.xml` is there too.
 */
export function pairSignatures(names: readonly string[]): Map<string, string> {
  const files = [...new Set(names)].filter((name) => !isSignature(name));
  const byName = Map.groupBy(files, fold);
  const byStem = Map.groupBy(files, (name) => fold(name).replace(/\.[^./]*$/, ''));
  const pairs = new Map<string, string>();
  for (const signature of names.filter(isSignature)) {
    const stems = [fold(signature).replace(/\.[^.]*$/, ''), fold(signature).replace(SIGNATURE, '')];
    const [file, rival] =
      stems.map((stem) => byName.get(stem) ?? byStem.get(stem)).find(Boolean) ?? [];
    if (file !== undefined && rival === undefined) pairs.set(signature, file);
  }
  return pairs;
}
