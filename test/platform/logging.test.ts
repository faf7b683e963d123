import t from 'tap';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { summariseError } from '../../services/platform/service/logging.ts';

await t.test("a library's error is logged without its message or its payload", async (t) => {
  const cause = Object.assign(new TypeError('SECRET\n    at SECRET'), {
    code: 'E1',
    payload: 'SECRET',
  });
  const summary = summariseError(new OperatorError('for the operator', { cause }));
  t.notMatch(JSON.stringify(summary), 'SECRET');
  t.match(summary, {
    message: 'for the operator',
    cause: { type: 'TypeError', code: 'E1', frames: [/logging.test.ts/] },
  });
});
