import t from 'tap';
import { asking } from './media/asking.ts';
import { fetching } from './media/fetching.ts';
import { startRig } from './media/rig.ts';
import { untrustedResults } from './media/untrusted-results.ts';

t.setTimeout(900_000);
const rig = await startRig(t);

t.test('with a real worker', (t) => fetching(t, rig));
t.test('with no worker', (t) => asking(t, rig));
t.test('with the test in the place of a worker', (t) => untrustedResults(t, rig));
