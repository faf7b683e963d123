// The same bodies, each at its largest.
process.env.BODY_SHARE ??= '1';
await import('./large-bodies.test.ts');
