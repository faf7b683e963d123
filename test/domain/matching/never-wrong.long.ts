// The same tests with 100,000 paths in the usual layouts.
process.env.FILES = '1300';
await import('./never-wrong.test.ts');
