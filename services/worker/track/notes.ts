// What surrounds the artist and the title in a name. The patterns see the output of `wordsOf`,
// joined by spaces, and `*` stands for any ending.

const phrases = (patterns: string, flags = ''): RegExp =>
  new RegExp(
    `(?<!\\S)(?:${patterns.replace(/\s*\n\s*/g, '|').replaceAll('*', '\\S*')})(?!\\S)`,
    flags,
  );

/** Another recording than the one that the bare title means. */
const VERSIONS = Object.entries({
  cover: `^by|covers?|covered|tribute|in the style of|originally performed|made famous|parody
    кавер*|перепел*|перепевк*|на русском|пароди*|трибьют`,
  live: `live|concert|unplugged|tour|festival|sessions?|rehearsal|en vivo|ao vivo
    лайв|концерт*|вживую|жив(?:ой|ое|ая|ьем)|выступлени*|квартирник*|репетици*`,
  karaoke: 'karaoke|backing track|sing along|караоке|минус|минусовк*',
  instrumental: 'instrumentals?|inst|no vocals?|without vocals?|инструментал*|без (?:слов|вокала)',
  acapella: 'a ?cap+el+a|vocals? only|isolated vocals?|а ?капел+а',
  acoustic: 'acoustic|stripped|акусти*|под гитару',
  piano: 'piano|пианино|фортепиано',
  orchestral: 'orchestra*|symphonic|оркестр*',
  altered:
    'reversed?|backwards|pitched|\\d+ ?hz|(?:8|16) ?bit|(?:drums?|bass|guitar) only|наоборот',
  remix: 'remix*|rmx|mix|bootleg|mash ?up|flip|rework|vip|dub|ремикс*|микс|м[эе]шап',
  extended: 'extended|расширенн*',
  'sped-up': 'sped ?up|speed ?up|spedup|fast(?:er)? version|ускорен*|спид ?ап',
  slowed: 'slowed(?: down)?|slow version|reverb|screwed|daycore|замедлен*|реверб*',
  nightcore: 'nightcore|найткор',
  '8d': '(?:8|9|16) ?[dд]',
  boosted: 'bass ?boost*|бас+ ?буст*',
  loop: '(?:\\d+ ?)?(?:hours?|hrs?)|\\d+h|loop|looped|\\d+ ?час(?:а|ов)?|часов(?:ая|ой)|на повторе',
  preview: `preview|snippet|teaser|trailer|sample|excerpt|ringtone|shorts|30 ?s(?:ec*)?
    превью|отрыв(?:ок|ки)|фрагмент|сниппет|тизер|рингтон|нарезка`,
  demo: 'demo|демо',
  reprise: 'reprise|реприза',
  'about-it': `reaction|reacts?|review|tutorial|lesson|chords|making of|behind the scenes
    реакци*|обзор|разбор|урок|аккорды|как играть`,
  album: 'full album|весь альбом|полный альбом',
}).map(([name, patterns]) => ({ name, pattern: phrases(patterns, 'g') }));

/** The usual recording, in words that would otherwise read as a version. */
const USUAL = phrases(
  `(?:original|album|single|radio|stereo|mono|studio) (?:mix|edit|version)
  (?:explicit|clean|full|official|video|remaster*) version|(?:полная|студийная|альбомная) версия`,
  'g',
);
/** As in "Spanish Version", where no other word says which version it is. */
const UNUSUAL = phrases('version|ver|edit|версия');
const PART = phrases(
  '(?:(?:part|pt|vol|no|часть|ч) ?|^(?=(?:\\d|i+)$))(\\d+|[ivx]+|one|two|three)',
  'g',
);
const NUMBERS = new Map(
  ['i one', 'ii two', 'iii three', 'iv', 'v'].flatMap((names, at) =>
    names.split(' ').map((name) => [name, String(at + 1)]),
  ),
);

const GUESTS = 'feat|ft|featuring|prod|produced by|при уч*|фит';
/** From here to the end of the note come names: of guests, a film or a label. */
const NAMES_FOLLOW = phrases(
  `${GUESTS}|^with|^from|^ost|^из|directed by|^.{1,60} (?:records|recordings|release|soundtrack|ost)$`,
);

/** Says that this is an upload, and cannot be the next word of a title. */
const LABEL = `official|oficial|(?:with )?lyrics?|letra|premiere|hd|hq|4k|\\d{3,4}p|(?:\\d{4} )?remaster*|music video|audio$
  официальн*|премьера|клип|видеоклип|ремастер*`;
const HARMLESS = phrases(
  `${LABEL}|music|video|videoclip|clip|audio|visuali[sz]er|mv|m v|explicit|clean|digital(?:ly)?
  deluxe|edition|bonus|track|single|song|new|full|version|original|high quality|animated|out now
  free (?:download|dl)|320 ?(?:kbps)?|mp3|flac|(?:19|20)\\d\\d|the|at|in|on|by|and|[,&]
  видео|аудио|текст*|с текстом|песн[ияю]|клипа|трека?|сингла?|новинка|хит|версия|лирик*|в|на|и`,
  'g',
);

export interface Notes {
  versions: Set<string>;
  /** Words that are neither a version nor known to be harmless: a remixer, a venue, a subtitle. */
  others: string[];
}

export function readNotes(notes: string[][]): Notes {
  const versions = new Set<string>();
  const others = notes.flatMap((words) => {
    let text = words
      .join(' ')
      .replace(USUAL, '')
      .replace(PART, (_, number: string) => {
        versions.add(`part-${NUMBERS.get(number) ?? number}`);
        return '';
      });
    const before = text;
    for (const { name, pattern } of VERSIONS) {
      text = text.replace(pattern, () => (versions.add(name), ''));
    }
    if (text === before && UNUSUAL.test(text)) versions.add('other');
    return text.split(NAMES_FOLLOW)[0]?.replace(HARMLESS, '').match(/\S+/g) ?? [];
  });
  return { versions, others };
}

const LABEL_START = phrases(`^(?:${LABEL})`);

const beginsLabel = (words: string[]): boolean =>
  LABEL_START.test(words.join(' ')) && readNotes([words]).others.length === 0;

const GUESTS_START = phrases(`^(?:${GUESTS}) \\S+`);
const DETAILS_START = /^ (?:at|in|from|by|в|на|от) /;

/** Guests, or the number of a part. */
export const beginsCredit = (words: string[]): boolean =>
  GUESTS_START.test(words.join(' ')) || words.join(' ').search(PART) === 0;

/** As in "… live at the harbour" or "… sped up", but not "… live the king". */
function beginsVersion(words: string[]): boolean {
  const text = words.join(' ');
  const version = VERSIONS.find(({ pattern }) => text.search(pattern) === 0);
  if (!version) return false;
  return (
    DETAILS_START.test(text.replace(version.pattern, '')) || readNotes([words]).others.length === 0
  );
}

/** Whether words that follow a title, with no bracket or dash between, can be a note on it. */
export const beginsNote = (words: string[]): boolean =>
  beginsCredit(words) || beginsLabel(words) || beginsVersion(words);

/** As "Official Video" is: it says nothing of the recording, or of who is on it. */
export const isLabel = (words: string[]): boolean =>
  beginsLabel(words) && words.join(' ').replace(HARMLESS, '').trim() === '';
