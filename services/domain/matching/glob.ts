/** `*` is any text. A regular expression could take for ever over many of them. */
function fitsName(glob: string, name: string): boolean {
  const [first, ...pieces] = glob.split('*') as [string, ...string[]];
  const last = pieces.pop();
  if (last === undefined || !name.startsWith(first)) return name === first;
  let at = first.length;
  for (const piece of pieces) {
    if ((at = name.indexOf(piece, at)) < 0) return false;
    at += piece.length;
  }
  return name.endsWith(last) && name.length - last.length >= at;
}

/** Both are split at `/`. A last `*` alone also takes everything below that folder. */
export const fitsPath = (globs: readonly string[], names: readonly string[]): boolean =>
  (globs.at(-1) === '*' ? names.length >= globs.length : names.length === globs.length) &&
  globs.every((glob, place) => fitsName(glob, names[place]!));
