import { roundUpToMinute, type Prospect } from '../../domain/links/issuing/prospect.ts';
import { documentPath } from '../../domain/web-inbox/paths.ts';
import { html } from '../../platform/text/html.ts';
import { messagePage } from '../layout.ts';
import type { Page, SignedInVisit } from '../route.ts';
import { DOCUMENT_WORDING } from './wording.ts';

/** Why the account gets no link. Another client's document and a missing one read the same. */
export function refusalPage(visit: SignedInVisit, prospect: Prospect): Page {
  const words = visit.words(DOCUMENT_WORDING);
  switch (prospect.kind) {
    case 'limit': {
      const time = prospect.until && visit.formats.time(roundUpToMinute(prospect.until));
      // Not 429 or 503, which would read as a flood or a fault in the logs and the metrics.
      return messagePage(visit, 409, time ? words.limit(time) : words.noSecondLink);
    }
    case 'paused':
      return messagePage(visit, 409, words.paused);
    case 'corrected': {
      const action = html`<a class="action" href="${documentPath(prospect.correctionId)}">${words.correction}</a>`;
      return messagePage(visit, 410, words.replaced, action);
    }
    case 'recalled':
    case 'deleted':
      return messagePage(visit, 410, words[prospect.kind]);
    // Open only if the right came back between the refusal and the question why.
    case 'open':
    case 'no-right':
      return messagePage(visit, 404, words.noRight);
  }
}
