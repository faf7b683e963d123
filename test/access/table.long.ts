// The same table, with each CLI command tried in each role too.
process.env.WALK_CLI = 'yes';
await import('./table.test.ts');
