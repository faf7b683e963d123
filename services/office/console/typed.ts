import type { Visit } from './page.ts';

/** What was typed into a field that may be left empty. */
export const typed = ({ form }: Visit, name: string): string | undefined =>
  form.get(name)?.trim() || undefined;
