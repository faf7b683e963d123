/** The folder to which the installer moves a local repository that must make way for another. */
export const setAsideName = (atMs: number): string => `repository.${atMs}`;

/** When the folder of this name was set aside, in ms. Undefined for any other name. */
export function setAsideAt(name: string): number | undefined {
  const atMs = /^repository\.(\d{13})$/.exec(name)?.[1];
  return atMs === undefined ? undefined : Number(atMs);
}
