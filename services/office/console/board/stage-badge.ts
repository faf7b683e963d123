import { STAGE_WORDING } from '../../../domain/board/stage-wording.ts';
import type { Stage } from '../../../domain/board/stages.ts';
import { standingNotes, type Standing } from '../../../domain/board/standing.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import type { Reader } from '../page.ts';
import { badge, time, type Tone } from '../parts.ts';

const TONES: Partial<Record<Stage, Tone>> = {
  'no-account': 'bad',
  blocked: 'bad',
  spent: 'warn',
  paper: 'good',
  sent: 'good',
  confirmed: 'good',
};

export function stageBadge({ language }: Reader, stage: Stage): Html {
  return badge(TONES[stage] ?? 'plain', STAGE_WORDING[language][stage][0]);
}

/** The stage, since when, and in sentences all that is true of this document in it. */
export function stageInFull(reader: Reader, standing: Standing & { stageAt: Date }): Html {
  const { stage, stageAt } = standing;
  const notes = standingNotes(standing, reader.language).map((note) => ` ${note}.`);
  return html`${stageBadge(reader, stage)} ${time(reader, stageAt)}<div>${STAGE_WORDING[reader.language][stage][1]}${notes}</div>`;
}
