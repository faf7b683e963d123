import { getCallSites } from 'node:util';
import { Composer } from 'grammy';
import { composers } from '../../../services/bot/features.ts';
import { readDraftButton } from '../../../services/bot/staff/draft-button.ts';

/** `/^(doc|new):…/` gives `doc` and `new`, and `set:keep:audio` gives `set:keep`. */
function prefixesOf(trigger: string | RegExp): string[] {
  if (typeof trigger === 'string') return [trigger.split(':', 2).join(':')];
  const [, choices, prefix] = /^\^(?:\((?:\?:)?([\w|]+)\)|([\w:]+))[:$]/.exec(trigger.source) ?? [];
  return choices?.split('|') ?? [prefix ?? trigger.source];
}

/** The staff's composer takes every button, and this parser's cases are those that it acts on. */
const draftButtons = () =>
  [...String(readDraftButton).matchAll(/case '(\w+)'/g)].map(([, action]) => `tap file:${action}`);

function namesOf(feature: string, method: string, trigger: any): string[] {
  if (trigger instanceof Composer) return [];
  if (feature === 'staff' && trigger === 'callback_query:data') return draftButtons();
  if (method === 'command') return [`/${trigger}`];
  if (method === 'callbackQuery') return prefixesOf(trigger).map((prefix) => `tap ${prefix}`);
  return [method === 'on' ? trigger : method];
}

/** Builds the bot's composers on stand-in parts, and notes what each feature's folder registers. */
export function listBotActions(publicUrl: string, apiRoot: string): string[] {
  const known = { publicUrl, apiRoot, botToken: '1:unused', [Symbol.toPrimitive]: () => 1 };
  const anything: any = new Proxy(() => {}, {
    get: (_, name) => known[name] ?? anything,
    apply: () => anything,
  });
  const actions: string[] = [];
  const methods = Object.getOwnPropertyDescriptors(Composer.prototype);
  for (const [method, { value: original }] of Object.entries<PropertyDescriptor>(methods)) {
    if (method === 'constructor' || method === 'middleware') continue;
    Composer.prototype[method] = function (...given: unknown[]) {
      // grammY's methods call each other, and those calls come from no feature.
      const feature = /services\/bot\/([\w-]+)/.exec(getCallSites(2)[1].scriptName)?.[1];
      for (const trigger of feature ? [given[0]].flat() : []) {
        actions.push(...namesOf(feature!, method, trigger).map((name) => `${feature} ${name}`));
      }
      return original.apply(this, given);
    };
  }
  try {
    composers(anything);
  } finally {
    Object.defineProperties(Composer.prototype, methods);
  }
  return actions;
}
