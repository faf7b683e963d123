// The same race, many more times.
process.env.ROUNDS ??= '400';
await import('./one-winner.test.ts');
