// The same tests with 100,000 paths in the usual layouts, for each of several seeds.
process.env.FILES = '1300';
for (const seed of [2_027, 1, 2, 3, 4, 5]) {
  process.env.SEED = String(seed);
  await import(`./never-wrong.test.ts?seed=${seed}`);
}
