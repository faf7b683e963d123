import { Problem } from '../../problems.ts';
import { at, type ConsolePage, type Reply, type Visit } from '../page.ts';
import { refusalWords, refused, statusOf } from '../refusals.ts';
import { patternFault } from './pattern-fault.ts';
import { rulesView, type RuleRefusal } from './rules-view.ts';
import { RULES_WORDING } from './rules-wording.ts';

/** `fault` is what the form's own check found. */
async function save(
  visit: Visit,
  of: RuleRefusal['of'],
  body: object,
  fault: string | undefined,
): Promise<Reply> {
  if (fault) return rulesView(visit, { of, words: fault, status: 400 });
  const saved = await visit.call('saveMatchingRules', { body }).catch(refused);
  return saved instanceof Problem
    ? rulesView(visit, { of, words: refusalWords(visit, saved), status: statusOf(saved) })
    : { redirect: at`/batches/rules?done=saved` };
}

// The forms post to the page's own path, so that its search and its pager work after a refusal.
export const rulesPages: ConsolePage[] = [
  { method: 'get', path: '/batches/rules', right: 'read', handle: (visit) => rulesView(visit) },
  {
    method: 'post',
    path: '/batches/rules',
    right: 'send',
    handle(visit) {
      const { form, language } = visit;
      const pattern = form.get('pattern');
      if (pattern !== null) {
        return save(visit, 'pattern', { patterns: [pattern] }, patternFault(visit, pattern));
      }
      const client = form.get('client')?.trim() || null;
      const isClear = form.has('nobody') === (client === null);
      const fault = isClear ? undefined : RULES_WORDING[language].codeOrNobody;
      return save(visit, 'name', { folderNames: [{ name: form.get('name'), client }] }, fault);
    },
  },
  {
    method: 'post',
    path: '/batches/rules/{id}/forget',
    right: 'send',
    async handle({ call, params }) {
      await call('forgetMatchingRule', { params });
      return { redirect: at`/batches/rules?done=forgotten` };
    },
  },
];
