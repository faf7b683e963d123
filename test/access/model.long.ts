// The same test with many more walks.
process.env.RUNS ??= '60';
await import('./model.test.ts');
