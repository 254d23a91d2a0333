import assert from 'node:assert/strict';
import { test } from 'node:test';

import { saveRoutine, visitAs } from './support/morning.mjs';
import { alert, button, dialog, heading, link, receipt, section } from './support/page.mjs';
import { DOWNLOADS, PHOTOS, Visit } from './support/visit.mjs';

const MILO = { name: 'Milo', role: 'child' };

test("a child sees what became of their own jam, and nobody else's receipt", async (t) => {
  const visit = await Visit.start(t, {
    folders: { Photos: PHOTOS, Backup: {} },
  });
  const { receipt_id } = await visit.ask('back up Photos');
  await visit.home.call('start_session', { consent: true, fixture: 'porch-light' });
  const milo = await visitAs(visit, MILO, 'jam');
  await milo.getByText('No jams yet.').waitFor();

  await button(milo, /^Neon corridor/i).click();
  await button(milo, 'Export WAV').click();
  await link(milo, 'See the receipt').click();
  await receipt(milo, 'Done and proven').waitFor();

  await link(milo, 'All jams').click();
  await link(section(milo, 'Your jams'), /^Neon corridor/i).click();
  await button(milo, 'Delete this jam').click();
  await button(dialog(milo), 'Delete').click();
  await milo
    .getByRole('status')
    .filter({ hasText: /deleted/i })
    .getByRole('link')
    .click();
  await receipt(milo, 'Done and proven').waitFor();

  await visit.open(`receipts/${receipt_id}`, milo);
  await alert(milo, /grown-up|adult/).waitFor();
  assert.doesNotMatch(await milo.getByRole('main').textContent(), /Photos/);
  await visit.open('receipts', milo);
  await heading(milo, 'For grown-ups').waitFor();
});

for (const member of [MILO, { name: 'Kitchen', role: 'screen' }]) {
  test(`a ${member.role}'s pages ask for nothing that is refused`, async (t) => {
    const visit = await Visit.start(t, { folders: { Downloads: DOWNLOADS }, signedIn: false });
    const { home, page } = visit;
    await home.call('add_member', member);
    await saveRoutine(visit);
    await visit.ask('tidy Downloads');
    const failed = [];
    page.on('response', (response) => response.status() >= 400 && failed.push(response.url()));

    await page.goto(await visit.newLink('--member', member.name));
    await button(page, 'Done: Get dressed (Milo)').click();
    await button(page, 'Undo: Get dressed (Milo)').click();
    await button(page, 'Done: Get dressed (Milo)').waitFor();
    await visit.open('jam');
    await heading(page, member === MILO ? 'Your jams' : 'For grown-ups').waitFor();

    const { calls } = await home.call('get_call_log');
    assert.deepEqual([...failed, ...calls.filter(({ ok }) => !ok)], []);
    assert.equal(await page.getByRole('alert').count(), 0);
  });
}
