import type { Grants } from '../../domain/access/grants.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { Output } from '../../platform/terminal/output.ts';
import { askUntil } from '../confirm.ts';
import { findMemberId } from '../find-member.ts';
import type { OfficeApi } from '../office-api.ts';
import { listGrants } from './grant-list.ts';

/** The places, from 1, that an answer such as `1 3-5`, `all` or nothing stands for. */
export function readPlaces(answer: string, count: number): number[] {
  const text = answer.toLowerCase();
  const ranges = text === 'all' ? [`1-${count}`] : text === 'none' ? [] : text.match(/[^\s,]+/g);
  return (ranges ?? []).flatMap((range) => {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(range) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(first >= 1 && first <= last && last <= count)) {
      throw new CommandError('usage', `"${range}" is not a number or a range from 1 to ${count}.`);
    }
    return Array.from({ length: last - first + 1 }, (_, step) => first + step);
  });
}

/** The handles of the grants that a person wants removed too. */
export async function askGrants(output: Output, given: Grants): Promise<string[]> {
  const grants = listGrants(given);
  if (grants.length === 0) return [];
  const width = String(grants.length).length + 2;
  output.warn(
    `${given.name} let these in. They keep their access unless you remove them too:`,
    ...grants.map(({ words }, index) => `${String(index + 1).padStart(width)}. ${words}`),
    ...(given.hasLeft ? [] : ['Nothing changes until you have answered.']),
  );
  const places = await askUntil(
    output,
    'Remove which? Type numbers (1 3-5) or all, or press Enter to keep them: ',
    (answer) => readPlaces(answer, grants.length),
  );
  return places.map((place) => grants[place - 1]!.handle);
}

export function askSuccessor(
  api: OfficeApi,
  output: Output,
  clientCount: number,
): Promise<string | undefined> {
  output.warn(`Clients that lose their responsible member: ${clientCount}.`);
  return askUntil(
    output,
    "Who takes them over? Type a member's name, or press Enter for nobody: ",
    (answer) => (answer === '' ? undefined : findMemberId(api, answer)),
  );
}
