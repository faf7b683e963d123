// Node runs this before each of Talon's programs. It trims what libraries would keep in memory in
// every process: mostly code that is never called.
import { registerHooks } from 'node:module';

// An `import` of `node:http` reads every export, and reading these three loads all of `fetch`.
// The globals of the same names stay.
const http = process.getBuiltinModule('node:http');
for (const name of ['WebSocket', 'CloseEvent', 'MessageEvent']) Reflect.deleteProperty(http, name);

/** What each file is replaced by. Should a library move the file, it is simply loaded. */
const REPLACED: Record<string, (source: string) => string> = {
  // zod's messages in sixty languages. It imports the English ones apart from this list.
  '/node_modules/zod/v4/locales/index.js': () => 'export {};',
  // grammY's node-fetch falls back on this parser, with its Unicode tables, where Node has no URL.
  '/node_modules/whatwg-url/lib/public-api.js': () => 'exports.URL = URL;',
  // slonik uses its connections in turn, so a service that polls never lets a spare one go idle, and
  // each takes 4 MB in Postgres. Taking the last one that was used leaves the others to time out.
  '/node_modules/slonik/dist/factories/createConnectionPool.js': (source) =>
    source.replaceAll('idleConnectionsQueue.shift()', 'idleConnectionsQueue.pop()'),
  // V8 puts a function that is assigned straight to a property into the old generation. This one
  // would keep each query's parameters and rows there, until a full collection. Passing it through
  // the variable `callback` avoids that.
  '/node_modules/pg/lib/client.js': (source) =>
    source.replace(/query\.callback ?= ?(?=\(err, ?res\))/, '$&callback='),
};

registerHooks({
  load(url, context, nextLoad) {
    const loaded = nextLoad(url, context);
    const replace = Object.entries(REPLACED).find(([file]) => url.endsWith(file))?.[1];
    return replace
      ? { ...loaded, source: replace(Buffer.from(loaded.source as string).toString()) }
      : loaded;
  },
});
