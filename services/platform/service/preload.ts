// Node runs this before each of Talon's programs. It keeps code that they never call from being
// loaded, since every process would hold a copy of its own.
import { registerHooks } from 'node:module';

// An `import` of `node:http` reads every export, and reading these three loads all of `fetch`.
// The globals of the same names stay.
const http = process.getBuiltinModule('node:http');
for (const name of ['WebSocket', 'CloseEvent', 'MessageEvent']) Reflect.deleteProperty(http, name);

/** What each file is replaced by. Should a library move the file, it is simply loaded. */
const REPLACED = {
  // zod's messages in sixty languages. It imports the English ones apart from this list.
  '/node_modules/zod/v4/locales/index.js': 'export {};',
  // grammY's node-fetch falls back on this parser, with its Unicode tables, where Node has no URL.
  '/node_modules/whatwg-url/lib/public-api.js': 'exports.URL = URL;',
};

registerHooks({
  load(url, context, nextLoad) {
    const loaded = nextLoad(url, context);
    const source = Object.entries(REPLACED).find(([file]) => url.endsWith(file))?.[1];
    return source === undefined ? loaded : { ...loaded, source };
  },
});
