import t from 'tap';
import { createCalendar } from '../../../services/domain/reminders/calendar.ts';
import { remindersPolicy } from '../../../services/domain/reminders/policy.ts';
import { loadPolicies } from '../../../services/platform/config/policy.ts';

const shipped = loadPolicies({ reminders: remindersPolicy }).reminders;
const calendarOf = (timeZone: string, own = {}) =>
  createCalendar(remindersPolicy.parse({ ...shipped, ...own }), timeZone);

t.test("working hours follow the office's wall clock, across a change of it", async (t) => {
  const cases = [
    ['Europe/Berlin', '2027-03-26T07:59:59Z', false],
    ['Europe/Berlin', '2027-03-26T08:00:00Z', true],
    ['Europe/Berlin', '2027-03-26T16:59:59Z', true],
    ['Europe/Berlin', '2027-03-26T17:00:00Z', false],
    ['Europe/Berlin', '2027-03-28T10:00:00Z', false],
    ['Europe/Berlin', '2027-03-29T07:00:00Z', true],
    ['Europe/Berlin', '2027-03-29T16:00:00Z', false],
    // Monday morning and Saturday morning there.
    ['Asia/Vladivostok', '2027-03-28T23:00:00Z', true],
    ['Asia/Vladivostok', '2027-03-26T23:00:00Z', false],
  ] as const;
  for (const [zone, instant, open] of cases) {
    t.equal(calendarOf(zone).isOpen(new Date(instant)), open, `${instant} in ${zone}`);
  }
  const always = calendarOf('UTC', { workingHours: { from: '0:00', until: '24:00' } });
  for (const time of ['00:00', '23:59']) t.ok(always.isOpen(new Date(`2027-03-26T${time}Z`)));
});

t.test('weekends and holidays are not counted, and a worked Saturday is', async (t) => {
  const before = (own: object) => calendarOf('UTC', own).addWorkingDays('2027-03-09', -2);
  t.equal(before({}), '2027-03-05');
  t.equal(before({ holidays: ['03-08'] }), '2027-03-04');
  t.equal(before({ holidays: ['2026-03-08'] }), '2027-03-05');
  t.equal(before({ extraWorkingDates: ['2027-03-06'] }), '2027-03-06');
});

t.test('a policy that cannot be followed is refused by its key', async (t) => {
  for (const own of [
    { workingDays: [] },
    { workingDays: ['monday'] },
    { workingHours: { from: '18:00', until: '9:00' } },
    { workingHours: { from: 9, until: 18 } },
    { holidays: ['31.12'] },
    { holidays: ['2027-02-29'] },
  ]) {
    const { error } = remindersPolicy.safeParse({ ...shipped, ...own });
    t.equal(error?.issues[0].path[0], Object.keys(own)[0], JSON.stringify(own));
  }
});
