// Every artist and song here is invented.

export interface Recording {
  /** Which of the two sources lists it. */
  source: 'tube' | 'cloud';
  title: string;
  /** As listed. */
  seconds: number;
  /** Of the file, where the listing is untrue. */
  realSeconds?: number;
  file?: 'mp3' | 'opus' | 'silent-video' | 'gone' | 'broken';
}

const tube = (title: string, seconds: number, more: Partial<Recording> = {}): Recording => ({
  source: 'tube',
  title,
  seconds,
  ...more,
});
const cloud = (title: string, seconds: number, more: Partial<Recording> = {}) =>
  tube(title, seconds, { source: 'cloud', file: 'mp3', ...more });

/** The decoys come first, as they often do. The versions of a song differ in length. */
export const RECORDINGS: Recording[] = [
  tube('Lantern Cartel - Paper Moons (Live at the Old Depot)', 47),
  tube('Lantern Cartel - Paper Moons (sped up)', 36),
  tube('Lantern Cartel - Paper Moons [1 HOUR]', 3_600, { file: 'gone' }),
  tube('Lantern Cartel - Paper Moons Again (Official Video)', 44),
  tube('The Tin Herons - Paper Moons (Lantern Cartel cover)', 43),
  tube('Lantern Cartel – Paper Moons (Official Audio)', 40),
  cloud('Lantern Cartel - Paper Moons', 30),
  cloud('Lantern Cartel - Paper Moons [Karaoke]', 42),

  tube('Ёлочный Патруль — Тёплый лёд (кавер)', 43),
  tube('Ёлочный Патруль — Тёплый лёд (минус)', 42),
  cloud('Yolochny Patrul - Tyoply lyod', 41),

  // Only the last of these is what it says.
  cloud('Velvet Abacus - Low Tide', 45, { realSeconds: 30 }),
  tube('Velvet Abacus - Low Tide', 45, { file: 'gone' }),
  tube('Velvet Abacus - Low Tide (Lyrics)', 45, { file: 'silent-video' }),
  tube('Velvet Abacus - Low Tide (Official Video)', 45, { file: 'opus' }),

  tube('Velvet Abacus - Glass Harbour (Nightcore)', 36),
  cloud('The Tin Herons - Glass Harbour', 41),

  tube('The Tin Herons - Dry Season', 40, { file: 'broken' }),

  // The link of the first is a preview of the second.
  cloud('The Tin Herons - Copper Rain', 46, { realSeconds: 30 }),
  tube('The Tin Herons - Copper Rain', 46),
];

/** What the streaming service has pages for, by the end of the path. */
export const STREAMED: Record<string, { artist: string; title: string; seconds: number }> = {
  'paper-moons': { artist: 'Lantern Cartel', title: 'Paper Moons - 2011 Remaster', seconds: 40 },
  'glass-harbour': { artist: 'Velvet Abacus', title: 'Glass Harbour', seconds: 41 },
};
