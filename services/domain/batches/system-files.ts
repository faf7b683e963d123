const FOLDERS = [
  // Windows, macOS and Linux.
  ...['$recycle.bin', 'recycler', 'recycled', 'system volume information', 'lost+found'],
  ...['__macosx', 'network trash folder', 'temporary items', 'thevolumesettingsfolder'],
  // Synology, QNAP, NetApp, DFS and others.
  ...['@eadir', '#recycle', '#snapshot', '@sharebin', '@tmp', '@recycle', '@recently-snapshot'],
  ...['@transcode', '~snapshot', '#synorecycle', 'dfsrprivate', '_gsdata_', 'network recycle bin'],
];
const FILES = ['thumbs.db', 'ehthumbs.db', 'ehthumbs_vista.db', 'desktop.ini', 'icon\r'];
const NAMES = new Set(FOLDERS);

/** Hidden files, an editor's locks and backups, unfinished downloads, and a sync tool's conflicts. */
const LEFT_BESIDE = new RegExp(
  [
    /^\.(?!\.?$)|^~\$|~$/,
    /\.(te?mp|bak|swp|lnk|crdownload|part|partial|filepart|download|!sync|!ut|nextcloud|icloud)$/,
    /[:\uf03a]zone\.identifier$|@syno(resource|eastream)$/,
    /\.sync-conflict-\d|conflicted copy|конфликтующая копия|_conflict-\d{8}/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** Whether a NAS, a sync tool or an operating system has left this folder, with all that is in it. */
export function isSystemFolder(name: string): boolean {
  const folded = name.toLowerCase();
  return NAMES.has(folded) || /^\.(?!\.?$)|^found\.\d{3}$|\.(download|sb-[\w-]+)$/.test(folded);
}

/** The same for a file, by its path. Nobody meant to send it. */
export function isSystemFile(path: string): boolean {
  const folders = path.split('/');
  const name = folders.pop()!.toLowerCase();
  return FILES.includes(name) || LEFT_BESIDE.test(name) || [...folders, name].some(isSystemFolder);
}
