import { at, type ConsolePage, type Reply, type Visit } from '../page.ts';
import { WordedProblem } from '../refusal-text.ts';
import { patternFault } from './pattern-fault.ts';
import { rulesView } from './rules-view.ts';
import { RULES_WORDING } from './rules-wording.ts';

/** `fault` is what the form's own check found. */
async function save(visit: Visit, body: object, fault: string | undefined): Promise<Reply> {
  if (fault) throw new WordedProblem('invalid-request', fault);
  await visit.call('saveMatchingRules', { body });
  return { redirect: at`/batches/rules?done=saved` };
}

export const rulesPages: ConsolePage[] = [
  { method: 'get', path: '/batches/rules', right: 'read', handle: rulesView },
  {
    method: 'post',
    path: '/batches/rules',
    right: 'send',
    handle(visit) {
      const { form, language } = visit;
      const pattern = form.get('pattern');
      if (pattern !== null) {
        return save(visit, { patterns: [pattern] }, patternFault(visit, pattern));
      }
      const client = form.get('client')?.trim() || null;
      const isClear = form.has('nobody') === (client === null);
      const fault = isClear ? undefined : RULES_WORDING[language].codeOrNobody;
      return save(visit, { folderNames: [{ name: form.get('name'), client }] }, fault);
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
