import * as fc from 'fast-check';
import t from 'tap';
import { findCode } from '../../services/bot/invitations/find-code.ts';
import { shorten } from '../../services/bot/user-text.ts';

t.test('a shortened name fits, and no character is cut in two', async (t) => {
  t.equal(shorten('Reconciliation statement 2027-03.pdf', 23), 'Reconciliat…2027-03.pdf');
  const fits = fc.property(fc.string({ unit: 'grapheme', maxLength: 80 }), (name) => {
    const short = shorten(name, 44);
    return short.length <= 44 && short.isWellFormed();
  });
  t.doesNotThrow(() => fc.assert(fits, { seed: 1, numRuns: 300 }));
});

t.test('a checksum or a "New link" address is not taken for an invitation', async (t) => {
  t.equal(findCode('ScanDocument20260101AbCdEf123456.pdf'), undefined);
  t.equal(findCode('d41d8cd98f00b204e9800998ecf8427e.pdf'), undefined);
  t.equal(findCode(`https://t.me/example_bot?start=new_${crypto.randomUUID()}`), undefined);
  t.equal(findCode('tg://resolve?domain=example_bot&start=cutShort'), 'cutShort');
});
