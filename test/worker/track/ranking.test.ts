import t from 'tap';
import { rankUploads } from '../../../services/worker/track/ranking.ts';

// The artists and songs are invented, and the cases are model-labelled. An upload is written as
// `title @ channel @ seconds`.

function upload(text: string) {
  const [title, channel = 'some uploader', seconds = '200'] = text.split(' @ ');
  return { url: text, title, channel, artist: '', durationSeconds: Number(seconds) || null };
}

/** `artist / title` is typed. With `/ seconds`, it comes from a link. */
function rank(request: string, uploads: string[]) {
  const [artist, title, seconds] = request.split(' / ');
  const track = { artist, title, durationSeconds: Number(seconds) || null };
  return rankUploads(track, uploads.map(upload), !seconds);
}

/** Under each request, `+` marks an upload that is the track and `-` one that is not. */
const CASES = `
Lantern Cartel / Paper Moons
+ Lantern Cartel - Paper Moons
+ Lantern Cartel - Paper Moons (Official Video)
+ LANTERN CARTEL — PAPER MOONS [Official Music Video] (4K)
+ Lantern Cartel – Paper Moons | Official Lyric Video
+ Lantern Cartel "Paper Moons" (Audio)
+ Lantern Cartel: Paper Moons
+ Lantern Cartel-Paper Moons
+ Lantern Cartel- Paper Moons HD
+ lantern cartel paper moons lyrics
+ Paper Moons by Lantern Cartel
+ Paper Moons - Lantern Cartel (Lyrics) 🎵
+ Paper Moons @ Lantern Cartel - Topic
+ Paper Moons (Official Video) @ LanternCartelVEVO
+ Paper Moons @ Lantern Cartel Official
+ Paper Moons (Remastered 2011) @ Lantern Cartel - Topic
+ Lantern Cartel - Paper Moons - 2011 Remaster
+ Lantern Cartel - Paper Moons (Original Mix)
+ Lantern Cartel - Paper Moons ft. Velvet Abacus
+ Lantern Cartel feat. Velvet Abacus - Paper Moons
+ Velvet Abacus x Lantern Cartel - Paper Moons (prod. Tin Heron)
+ The Lantern Cartel - Paper Moons [Night Owl Records]
+ Lantern Cartel - Paper Moons (From "The Long Winter")
+ 01. Lantern Cartel - Paper Moons.mp3
+ Lantern Cartel - Paper Moons with lyrics
+ Lantern Cartel - Paper Moons (Studio Version)
+ PREMIERE: Lantern Cartel - Paper Moons
+ Lantern Cartel - Paper Moons #indie #newmusic
+ Ｌａｎｔｅｒｎ Ｃａｒｔｅｌ - Paper Moons
+ Lantern Cartel - Paper Moons @ some uploader @ unlisted
- Lantern Cartel - Paper Moon
- Lantern Cartel - Paper Moons Again
- Lantern Cartel - No Paper Moons
- Lantern Cartel - Paper Moons II
- Lantern Cartel - Paper Moons (Part 2)
- Lantern Cartel - Paper Moons, Pt. 2
- Lantern Cartel - Paper Moons (Reprise)
- Lantern Cartel - Paper Moons (Spanish Version)
- Lantern Cartel - Paper Moons / Low Tide
- Lantern Cartel - Low Tide (Paper Moons)
- Lantern Cartel - Paper Moons - Low Tide
- Lantern Cartels - Paper Moons
- Lantern Cartel Revival - Paper Moons
- The Tin Herons - Paper Moons
- The Tin Herons - Paper Moons @ Lantern Cartel
- The Tin Herons - Paper Moons (Lantern Cartel)
- Paper Moons
- Paper Moons @ Lantern Cartel Fans
- Lantern Cartel - Paper Moons @ The Tin Herons - Topic
- Lantern Cartel - Paper Moons @ Karaoke Barn
- Lantern Cartel - Paper Moons (Cover)
- Lantern Cartel - Paper Moons cover by The Tin Herons
- Lantern Cartel - Paper Moons (Live) @ Lantern Cartel
- Lantern Cartel - Paper Moons Live at the Old Depot
- Lantern Cartel - Paper Moons (Old Depot, 1998)
- Lantern Cartel - Paper Moons (Karaoke Version)
- Lantern Cartel - Paper Moons [Official Instrumental]
- Lantern Cartel - Paper Moons (Acoustic)
- Lantern Cartel - Paper Moons (Velvet Abacus Remix)
- Lantern Cartel - Paper Moons (feat. Velvet Abacus) [Club Mix]
- Lantern Cartel - Paper Moons ft. Velvet Abacus sped up
- Lantern Cartel - Paper Moons (Sped-Up)
- Lantern Cartel - Paper Moons (slowed + reverb)
- Lantern Cartel - Paper Moons (𝙨𝙡𝙤𝙬𝙚𝙙)
- Nightcore - Paper Moons - Lantern Cartel
- Lantern Cartel - Paper Moons (8D AUDIO)
- Lantern Cartel - Paper Moons (1 Hour Loop)
- Lantern Cartel - Paper Moons (Preview)
- Lantern Cartel - Paper Moons #shorts
- Lantern Cartel - Paper Moons @ some uploader @ 3600
- Paper Moons @ Lantern Cartel @ 30

Lantern Cartel, Velvet Abacus / Paper Moons (feat. Tin Heron) - 2011 Remaster / 200
+ Paper Moons @ Lantern Cartel - Topic @ 201
+ Lantern Cartel & Velvet Abacus - Paper Moons @ some uploader @ 207
+ Lantern Cartel - Paper Moons (Wait for Me) @ some uploader @ 202
- Lantern Cartel - Paper Moons (Wait for Me) @ some uploader @ 207
- Lantern Cartel - Paper Moons @ Lantern Cartel @ 260
- Lantern Cartel - Paper Moons (Instrumental)
- Velvet Abacus - Paper Moons
- Lantern Cartel - Paper Moons (Spanish Version)
- Lantern Cartel - Paper Moons (Night Owl Edit)
- Lantern Cartel - Paper Moons (by Salt & Pewter)
- Lantern Cartel - Paper Moons (with orchestra)
- Lantern Cartel - Paper Moons (II)
- Lantern Cartel - Paper Moons (reversed)
- Lantern Cartel - Paper Moons (на русском)

Lantern Cartel / Paper Moons (Dusk) / 200
+ Lantern Cartel - Paper Moons (Dusk)
- Lantern Cartel - Paper Moons (Dawn)

Lantern Cartel / Paper Moons, Pt. 2 / 200
+ Lantern Cartel - Paper Moons, Pt. 2
+ Lantern Cartel - Paper Moons (Part II)
- Lantern Cartel - Paper Moons (Part 1)
- Lantern Cartel - Paper Moons

lantern cartel / paper moons live
+ Lantern Cartel - Paper Moons (Live at the Old Depot)
+ Lantern Cartel - Paper Moons (концерт)
- Lantern Cartel - Paper Moons
- Lantern Cartel - Paper Moons (Live Cover)

Lantern Cartel / Paper Moons (Velvet Abacus Remix)
+ Lantern Cartel - Paper Moons - Velvet Abacus Remix
- Lantern Cartel - Paper Moons (Tin Heron Remix)
- Lantern Cartel - Paper Moons (Remix)
- Lantern Cartel - Paper Moons

Lantern Cartel / Paper Moons (slowed)
+ Lantern Cartel - Paper Moons [Slowed + Reverb] @ slowed corner
- Lantern Cartel - Paper Moons (Sped Up)

Lantern Cartel / Paper Moons (1 hour)
+ Lantern Cartel - Paper Moons [1 HOUR LOOP] @ some uploader @ 3600

Paper Moons / Lantern Cartel
+ Paper Moons @ Lantern Cartel - Topic

Lantern Cartel / Lantern Cartel
+ Lantern Cartel - Lantern Cartel (Official Video)
- Lantern Cartel - Paper Moons @ Lantern Cartel

Karaoke Ghosts / Live Under Cover
+ Karaoke Ghosts - Live Under Cover (Official Video)
+ Live Under Cover @ Karaoke Ghosts - Topic
- Karaoke Ghosts - Live Under Cover (Live)
- Karaoke Ghosts - Live Under Cover (Karaoke)
- Karaoke Ghosts - Live Under

Velvet Abacus / Ways to Live / 200
+ Velvet Abacus - Ways to Live
- Velvet Abacus - Ways To (Live)

Velvet Abacus / Long Live
- Velvet Abacus - Long Live the King

Velvet Abacus / No More Lyrics / 200
- Velvet Abacus - No More

Velvet Abacus / Salt
- Velvet Abacus - Salt and Pepper
- Salt and Pepper - Velvet Abacus

Salt / Velvet Abacus
- Velvet Abacus - Salt and Pepper

Velvet Abacus / Games
- Velvet Abacus - Video Games
- Velvet Abacus - Games in the Video

Velvet Abacus / 1999
+ Velvet Abacus - 1999 (2019 Remaster)
- Velvet Abacus - 1998 - 1999

Salt & Pewter / Don't Look Down
+ Salt and Pewter - Dont Look Down
+ Don’t Look Down @ SaltandPewterVEVO
- Salt - Don't Look Down

Mötley Café / Señal Única
+ Motley Cafe - Senal Unica (Video Oficial)

Ёлочный Патруль / Тёплый лёд
+ Елочный патруль - Теплый лед (Премьера клипа, 2021)
+ Группа Ёлочный Патруль «Тёплый лёд» (официальное видео)
+ Ёлочный Патруль — Тёплый лёд (текст песни)
+ Yolochny Patrul - Tyoply lyod
+ Teplyj led @ Elochnyi Patrul' - Topic
- Ёлочный Патруль - Тёплый мёд
- Ёлочный Патруль - Тёплый лёд (кавер)
- Ёлочный Патруль - Тёплый лёд (Живое выступление)
- Ёлочный Патруль - Тёплый лёд | караоке
- Ёлочный Патруль - Тёплый лёд (минусовка)
- Ёлочный Патруль - Тёплый лёд (ремикс)
- Ёлочный Патруль - Тёплый лёд (ускоренная версия)
- Ёлочный Патруль - Тёплый лёд замедленная
- Ёлочный Патруль - Тёплый лёд 1 час
- Ёлочный Патруль - Тёплый лёд (отрывок)
- Ёлочный Патруль - Тёплый лёд (разбор на гитаре)

Zhuk i Shchuka / Minus dva
+ Жук и Щука - Минус два
- Жук и Щука - Минус два (минус)

Жук и Щука / Мой берега
- Жук и Щука - Мои берега
`;

for (const block of CASES.trim().split('\n\n')) {
  const [request, ...lines] = block.split('\n');
  const judged = lines.map((line) => {
    const name = line.slice(2);
    return `${rank(request, [name]).length > 0 ? '+' : '-'} ${name}`;
  });
  t.strictSame(judged, lines, `only the right uploads match ${request}`);
}

const order = (request: string, uploads: string[]) =>
  rank(request, uploads).map(({ upload }) => upload.url);

t.test("the label's own audio comes first, and a stranger's upload last", async (t) => {
  const best = [
    'Paper Moons @ Lantern Cartel - Topic',
    'Lantern Cartel - Paper Moons (Audio) @ LanternCartelVEVO',
    'Lantern Cartel - Paper Moons (Official Video) @ LanternCartelVEVO',
    'Lantern Cartel - Paper Moons',
    'Lantern Cartel & Velvet Abacus - Paper Moons',
  ];
  t.strictSame(order('Lantern Cartel / Paper Moons', best.toReversed()), best);
});

t.test('an unmarked excerpt is known by the whole uploads beside it', async (t) => {
  const [excerpt, whole] = ['Paper Moons @ Lantern Cartel @ 60', 'Lantern Cartel - Paper Moons'];
  t.strictSame(order('Lantern Cartel / Paper Moons', [excerpt, whole]), [whole]);
});

t.test('a title that ends in "live" is taken at its word first', async (t) => {
  const uploads = ['Velvet Abacus - Long (Live)', 'Velvet Abacus - Long Live'];
  t.strictSame(order('Velvet Abacus / Long Live', uploads), [uploads[1]]);
});

t.test('a request with the title first is tagged the right way round', async (t) => {
  const [{ track }] = rank('Paper Moons / Lantern Cartel', [
    'Lantern Cartel - Paper Moons @ LanternCartelVEVO',
  ]);
  t.match(track, { artist: 'Lantern Cartel', title: 'Paper Moons' });
});

t.test('a request of nothing but punctuation matches nothing', async (t) => {
  t.strictSame(order('... / ???', ['... - ???', '', 'Lantern Cartel - Paper Moons']), []);
});
