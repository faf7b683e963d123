// The same table, with each console page and each CLI command tried in each role too.
process.env.IN_FULL = 'yes';
await import('./table.test.ts');
