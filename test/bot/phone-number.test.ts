import t from 'tap';
import { readSharedNumber } from '../../services/domain/invitations/phone-digits.ts';
import { readPhoneNumber } from '../../services/domain/invitations/phone-number.ts';

/** By the office's country, then by the digits that Telegram gives for the number. */
const SPELLINGS: Record<string, Record<string, string[]>> = {
  RU: {
    '79123456789': [
      '+7 (912) 345-67-89',
      '8 912 345 67 89',
      '8(912)345-67-89',
      '79123456789',
      '912 345 67 89',
      '(912) 345-67-89',
      '007 912 345 67 89',
      '810 7 912 345 67 89',
      '+7.912.345.67.89',
      '(+7) 912 345 67 89',
      '+ 7 912 345 67 89',
      '+7 8 912 345 67 89',
      '+7\u00a0912\u202f345\u201167\u201389',
      '8 912 345\u221267\u201489',
      '\u202a+7 912 345-67-89\u202c',
      '\u200e\u2066+7 912 345 67 89\u2069\r\n',
      '＋７９１２３４５６７８９',
      'tel:+7-912-345-67-89',
      'TEL:89123456789',
    ],
    '78123456789': ['8 812 345-67-89', '812 345-67-89'],
    '78103456789': ['+7 810 345-67-89'],
    '77011234567': ['+7 701 123 45 67', '8 701 123 45 67', '77011234567'],
    '375291234567': ['+375 (29) 123-45-67', '375291234567', '8~10 375 29 123 45 67'],
    '380501234567': ['+380 50 123 45 67', '+38 (050) 123-45-67', '380501234567'],
    '4915123456789': [
      '+49 151 23456789',
      '+49 (0)151/23456789',
      '0049 151 23456789',
      '4915123456789',
    ],
    '447911123456': ['+44 7911 123456', '+44 (0)7911 123456', '44 (0)7911 123456', '447911123456'],
    '447700900123': ['+44 7700 900123'],
    '12025550143': ['+1 (202) 555-0143', '1-202-555-0143', '001 202 555 0143'],
    '15550100123': ['+1 555 010 0123', '001 555 010 0123', '15550100123'],
    '390612345678': ['+39 06 1234 5678'],
    '5215512345678': ['+52 55 1234 5678', '+52 1 55 1234 5678'],
    '88801234567': ['+888 0123 4567', '888 0123 4567'],
    '8888123': ['+888 8 123'],
  },
  KZ: { '77011234567': ['8 (701) 123-45-67', '701 123 45 67'], '79123456789': ['8 912 345 67 89'] },
  BY: { '375291234567': ['8 029 123-45-67', '29 123-45-67'], '79123456789': ['79123456789'] },
  UA: { '380501234567': ['(050) 123-45-67', '380501234567'] },
  DE: { '4915123456789': ['0151 23456789', '0151/23456789', '4915123456789'] },
  GB: { '447911123456': ['07911 123456', '0044 7911 123456'] },
  US: { '12025550143': ['(202) 555-0143', '202.555.0143'], '447911123456': ['011 44 7911 123456'] },
  ZZ: { '79123456789': ['+7 912 345 67 89', '79123456789'] },
};

t.test('each spelling is the number that Telegram shares', async (t) => {
  for (const [country, numbers] of Object.entries(SPELLINGS)) {
    for (const [shared, spellings] of Object.entries(numbers)) {
      const number = readSharedNumber(shared);
      t.match(number, /^\+\d+$/);
      t.equal(readSharedNumber(`+${shared}`), number);
      for (const typed of spellings) {
        t.equal(readPhoneNumber(typed, country), number, `${country} ${JSON.stringify(typed)}`);
      }
    }
  }
});

t.test('what is not one whole number is refused', async (t) => {
  for (const typed of [
    '',
    '+',
    'ask Anna',
    '345-67-89',
    '912 345-67-8',
    '8 912 345-67-8',
    '8 912 345-67-890',
    '+7 912 345-67-8',
    '+7 912 345-67-890',
    '+8 912 345-67-89',
    '++7 912 345-67-89',
    '+7 912 345-67-8²',
    '+7 912 345-67-8O',
    '+7 912 345-67-89 доб. 12',
    '+49 30 123456 ext. 12',
    '+7 912 345-67-89, +7 912 345-67-80',
    '8 912 345-67-89 8 912 345-67-80',
    '7.91235E+10',
    '+1 800 FLOWERS',
    '+888 0123 456',
    '07911 123456',
    '050 123 45 67',
    '202 555 0143',
    '646 555 0143',
  ]) {
    t.equal(readPhoneNumber(typed, 'RU'), null, JSON.stringify(typed));
  }
});

t.test('a digit changed, added or left out never gives the same number', async (t) => {
  for (const shared of Object.keys(SPELLINGS.RU).filter((each) => !each.startsWith('52'))) {
    const others = [...shared].flatMap((_, at) => [
      shared.slice(0, at) + shared.slice(at + 1),
      ...[...'0123456789'].flatMap((digit) => [
        shared.slice(0, at) + digit + shared.slice(at + 1),
        shared.slice(0, at + 1) + digit + shared.slice(at + 1),
      ]),
    ]);
    const invited = readPhoneNumber(`+${shared}`, 'RU');
    const admitted = new Set(others.filter((other) => readSharedNumber(other) === invited));
    t.same([...admitted], [shared]);
    const sameLength = others.filter(({ length }) => length === shared.length);
    const alike = sameLength.filter((other) => readPhoneNumber(`+${other}`, 'RU') === invited);
    t.same([...new Set(alike)], [shared]);
  }
});
