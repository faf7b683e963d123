import { z } from 'zod';
import { itemNames } from '../../domain/requests/request-words.ts';
import {
  forgetTemplate,
  listTemplates,
  MAX_TEMPLATES,
  requestTemplate,
  saveTemplate,
} from '../../domain/requests/templates.ts';
import { sendingNote, sendingTitle } from '../../domain/sendings/sending-words.ts';
import { operation } from '../operation.ts';
import { invalid, Problem } from '../problems.ts';
import { byId } from './fields.ts';

export const requestTemplateOperations = [
  operation({
    id: 'listRequestTemplates',
    summary: 'List the saved checklists, by name',
    method: 'get',
    path: '/request-templates',
    right: 'read',
    status: 200,
    answer: z.object({ templates: z.array(requestTemplate) }),
    handle: async (_call, { database }) => ({ templates: [...(await listTemplates(database))] }),
  }),

  operation({
    id: 'saveRequestTemplate',
    summary: 'Save a checklist for the whole office, in place of any with the same name',
    method: 'post',
    path: '/request-templates',
    right: 'set-rules',
    body: z.strictObject({
      name: sendingTitle,
      note: sendingNote.nullable().default(null),
      items: itemNames,
    }),
    status: 200,
    answer: requestTemplate,
    async handle({ body, permit }, { database }) {
      const saved = await saveTemplate(database, permit, body);
      if (saved) return saved;
      throw invalid('template', `An office may save ${MAX_TEMPLATES} templates. Forget one first.`);
    },
  }),

  operation({
    id: 'forgetRequestTemplate',
    summary: 'Forget a saved checklist; the requests that were made from it stay',
    method: 'delete',
    path: '/request-templates/{id}',
    right: 'set-rules',
    params: byId,
    status: 204,
    problems: ['unknown-template'],
    async handle({ params: { id }, permit }, { database }) {
      if (await forgetTemplate(database, permit, id)) return;
      throw new Problem('unknown-template', `No template has the id ${id}.`);
    },
  }),
];
