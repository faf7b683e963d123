import { planAnswers } from '../../domain/batches/plan.ts';
import {
  forgetRule,
  readSavedRules,
  savedRules,
  saveRules,
} from '../../domain/batches/saved-rules.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { MAX_PLAN_BYTES } from './batch-plans.ts';
import { byId } from './fields.ts';
import { requireClientIds } from './lookups.ts';

export const matchingRuleOperations = [
  operation({
    id: 'listMatchingRules',
    summary:
      "List the saved patterns and confirmed folder names by which a batch's files are matched",
    method: 'get',
    path: '/matching-rules',
    right: 'read',
    status: 200,
    answer: savedRules,
    handle: ({ permit }, { database }) => readSavedRules(database, permit),
  }),
  operation({
    id: 'saveMatchingRules',
    summary: 'Save patterns and confirm folder names, for every later plan',
    method: 'post',
    path: '/matching-rules',
    right: 'send',
    body: planAnswers.omit({ choices: true }),
    maxBodyBytes: MAX_PLAN_BYTES,
    status: 200,
    answer: savedRules,
    problems: ['unknown-client'],
    async handle({ body, permit }, { database }) {
      const codes = body.folderNames.flatMap(({ client }) => client ?? []);
      const ids = (await requireClientIds(database, permit, codes)).values();
      const folderNames = body.folderNames.map(({ name, client }) => ({
        name,
        clientId: client === null ? null : ids.next().value!,
      }));
      await saveRules(database, permit, { patterns: body.patterns, folderNames });
      return readSavedRules(database, permit);
    },
  }),
  operation({
    id: 'forgetMatchingRule',
    summary: 'Forget a saved pattern or a confirmed folder name',
    method: 'delete',
    path: '/matching-rules/{id}',
    right: 'send',
    params: byId,
    status: 204,
    problems: ['unknown-rule'],
    async handle({ params: { id }, permit }, { database }) {
      if (await forgetRule(database, permit, id)) return;
      throw new Problem('unknown-rule', `No rule that you may forget has the id ${id}.`);
    },
  }),
];
