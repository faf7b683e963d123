import { STAGE_WORDING } from '../../../domain/board/stage-wording.ts';
import type { Stage } from '../../../domain/board/stages.ts';
import type { Html } from '../../../platform/text/html.ts';
import type { Reader } from '../page.ts';
import { badge, type Tone } from '../parts.ts';

const TONES: Partial<Record<Stage, Tone>> = {
  'no-account': 'bad',
  blocked: 'bad',
  spent: 'warn',
  sent: 'good',
  confirmed: 'good',
};

export function stageBadge({ language }: Reader, stage: Stage): Html {
  return badge(TONES[stage] ?? 'plain', STAGE_WORDING[language][stage][0]);
}
