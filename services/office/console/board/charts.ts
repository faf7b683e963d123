import type { Progress } from '../../../domain/board/read-progress.ts';
import { STAGE_WORDING } from '../../../domain/board/stage-wording.ts';
import {
  COLLECTED,
  countOf,
  OUTSTANDING,
  WITHDRAWN,
  type Stage,
} from '../../../domain/board/stages.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import type { Reader } from '../page.ts';
import { BOARD_WORDING } from './wording.ts';

/** Furthest first. */
const STANDING = [...COLLECTED, ...OUTSTANDING.toReversed()];

function stageBar({ language }: Reader, { counts }: Progress, total: number): Html {
  const present = STANDING.filter((stage) => counts[stage] > 0);
  const label = (stage: Stage): string => `${STAGE_WORDING[language][stage][0]}: ${counts[stage]}`;
  const percent = (stages: Stage[]): string => ((100 * countOf(counts, stages)) / total).toFixed(3);
  const parts = present.map(
    (stage, index) =>
      html`<rect class="stage-${stage}" x="${percent(present.slice(0, index))}%" width="${percent([stage])}%" height="100%"><title>${label(stage)}</title></rect>`,
  );
  return html`<svg class="stage-bar" role="img" aria-label="${present.map(label).join(', ')}">${parts}</svg>`;
}

/** Its labels are HTML, so that they keep their size while the drawing stretches. */
function timelineChart({ language, formats }: Reader, { timeline }: Progress, total: number): Html {
  const [first, last] = [timeline[0], timeline.at(-1)];
  if (!first || !last) return html``;
  const words = BOARD_WORDING[language];
  const [from, to] = [formats.time(first.at), formats.time(last.at)];
  const width = timeline.length - 1;
  const line = timeline.map(({ collected }, step) => `${step},${total - collected}`).join(' ');
  return html`<figure class="timeline"><figcaption>${words.timeline}</figcaption>
<div class="scale" aria-hidden="true"><span>${total}</span><span>0</span></div>
<svg viewBox="0 0 ${width} ${total}" preserveAspectRatio="none" role="img" aria-label="${words.timelineSays(last.collected, total, from, to)}">
<polygon points="0,${total} ${line} ${width},${total}"/><polyline points="${line}"/></svg>
<div class="span" aria-hidden="true"><span>${from}</span><span>${to}</span></div></figure>`;
}

/** The legend gives every figure in words, and each of its entries filters the board. */
export function progressCharts(
  reader: Reader,
  progress: Progress,
  filter: { chosen: string | undefined; linkTo: (stage: string) => string },
): Html {
  const words = BOARD_WORDING[reader.language];
  const { counts } = progress;
  const total = countOf(counts, STANDING);
  const entry = (key: string, name: string, count: number, meaning?: string): Html | false =>
    count > 0 &&
    html`<li><a href="${filter.linkTo(key)}" title="${meaning}"${key === filter.chosen && html` aria-current="true"`}><i class="stage-${key}"></i>${name} <b>${count}</b></a></li>`;
  const legend = [...STANDING, ...WITHDRAWN].map((stage) => {
    const [name, meaning] = STAGE_WORDING[reader.language][stage];
    return entry(stage, name, counts[stage], meaning);
  });
  return html`<h2>${words.collected(countOf(counts, COLLECTED), total)}<small>${words.collectedMeans}</small></h2>
${total > 0 && stageBar(reader, progress, total)}
<ul class="legend">${legend}${entry('outstanding', words.outstanding, countOf(counts, OUTSTANDING))}</ul>
${total > 0 && timelineChart(reader, progress, total)}`;
}
