// Dates are the household's, whatever zone its computer is in.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { changeRoutines } from '../support/departure.mjs';
import { Family } from '../support/family.mjs';
import { listFiles, setModified } from '../support/files.mjs';
import {
  approve,
  assertHas,
  backUpPhotos,
  perform,
  propose,
  proven,
  serveHousehold,
  step,
} from '../support/household.mjs';
import { vevent } from '../support/ical.mjs';
import { until } from '../support/until.mjs';
import { allDay, FRI, THU, WED } from '../support/week.mjs';

test('after a change of zone, with no sync asked for', async (t) => {
  const family = await Family.serve(t);
  const floating = ['DTSTART:20261022T090000', 'DTEND:20261022T100000'];
  await family.setEvents([
    allDay('Book day', THU, FRI),
    vevent('swim', 'SUMMARY:Swim', ...floating),
  ]);
  const titlesOn = async (date) => (await family.events({ date })).map(({ title }) => title);

  for (const [time_zone, swim] of [
    ['America/Los_Angeles', `${THU}T16:00:00Z`],
    ['Pacific/Auckland', `${WED}T20:00:00Z`],
  ]) {
    await t.test(`events with no zone keep their day and hour in ${time_zone}`, async () => {
      await changeRoutines(family.owner, { time_zone });
      const days = [await titlesOn(WED), await titlesOn(THU), await titlesOn(FRI)];
      assert.deepEqual(days, [[], ['Book day', 'Swim'], []]);
      const isMoved = async () => (await family.event('Swim', { date: THU })).start === swim;
      await until(`the swim to be at ${swim}`, isMoved, { everyMs: 25 });
    });
  }
});

test('a household in Auckland, on a computer in UTC', async (t) => {
  // Half past nine on the morning of 1 April there.
  const taken = '2024-03-31T20:30:00Z';
  const { owner, photos, downloads } = await serveHousehold(t, { downloads: { 'a.pdf': 'one' } });
  const before = await owner.call('get_household');
  await changeRoutines(owner, { time_zone: 'Pacific/Auckland' });

  await t.test('says whether its zone was saved', async () => {
    assert.equal(before.has_time_zone, false);
    assertHas(await owner.call('get_household'), {
      time_zone: 'Pacific/Auckland',
      has_time_zone: true,
    });
  });

  await t.test('tidies by its own months', async () => {
    setModified(join(downloads, 'a.pdf'), taken);
    const byDate = step('file_organize', { source_dir: 'Downloads', by: 'date' });
    proven(await approve(owner, await propose(owner, byDate)));
    assert.deepEqual(listFiles(downloads), ['2024-04/a.pdf']);
  });

  await t.test('restores by its own days', async () => {
    setModified(join(photos, 'beach.jpg'), taken);
    setModified(join(photos, '2024/birthday.jpg'), '2024-04-01T20:30:00Z');
    proven(await perform(owner, backUpPhotos));
    for (const name of listFiles(photos)) rmSync(join(photos, name));
    const { actions } = await propose(owner, step('file_restore', { date: '2024-04-01' }));
    assert.deepEqual(
      actions.map(({ preview }) => preview.restore_to),
      [join(photos, 'beach.jpg')],
    );
    assert.doesNotMatch(actions[0].summary, /03-31|Mar/);
  });
});
