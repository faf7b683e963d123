import { html } from '../../platform/html.ts';
import type { ConsolePage } from './page.ts';
import { heading } from './parts.ts';

export const homePages: ConsolePage[] = [
  {
    method: 'get',
    path: '',
    leastRole: 'viewer',
    menu: { en: 'Home', ru: 'Главная' },
    handle: ({ office }) => ({ title: office.name, content: html`${heading(office.name)}` }),
  },
];
