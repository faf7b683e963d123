// The same pages, with the crawls: every page for each limited role, and in a browser with axe-core.
process.env.IN_FULL = 'yes';
await import('./pages.test.ts');
