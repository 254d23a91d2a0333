import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startSite } from '../support/site.mjs';
import { action, choose, standing, visitDemo } from './support/delays.mjs';
import {
  alert,
  button,
  copyable,
  dialog,
  fact,
  heading,
  link,
  receipt,
  refusalBeside,
  section,
} from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { PHONE } from './support/visit.mjs';
import { changed, day, helper, problems, submit, undo, visitWeek } from './support/week.mjs';

test("Wednesday's gap is seen on Sunday, and followed through to a yes, on a phone", async (t) => {
  const { page, home } = await visitWeek(t, PHONE);
  const gap = problems(page);
  await heading(gap, /^Nobody is free to pick up Eli on Wednesday at 3:15 PM/).waitFor();
  await gap.getByText(/Mike is away/).waitFor();
  await assertUsable(page, 'a gap');

  await button(gap, "It's fine").tap();
  await page.getByText('No gaps or clashes').waitFor();
  await undo(page, /fine/);

  await button(gap, 'Ask Jen').tap();
  const text = await dialog(page).getByRole('blockquote').textContent();
  assert.match(text, /Eli.*3:15 PM/s);
  assert.deepEqual((await home.call('get_week')).days[3].runs[0].asks, []);
  await assertUsable(page, 'a preview');
  await button(dialog(page), 'Send by text').tap();
  const sms = await link(dialog(page), 'Open the text to Jen').getAttribute('href');
  assert.ok(decodeURIComponent(sms).includes(text));
  await button(dialog(page), "I've sent it").tap();
  await link(gap, 'Open the text').waitFor();
  await day(page, 'Wednesday').getByText('Asked Jen').waitFor();
  await assertUsable(page, 'a request');

  await button(gap, 'Jen said yes').tap();
  await page.getByText('No gaps or clashes').waitFor();
  await button(day(page, 'Wednesday'), /Pick up Eli Jen$/).tap();
  await assertUsable(page, 'a run');
  await button(dialog(page), 'Stand down: Jen').tap();
  await heading(dialog(page), 'Stand Jen down').waitFor();
  await button(dialog(page), 'Cancel').tap();
  await button(day(page, 'Wednesday'), /Pick up Eli Jen$/).tap();
  await button(dialog(page), 'Jen said no after all').tap();
  await button(dialog(page), 'Close').tap();
  await gap.getByText("Can't", { exact: true }).waitFor();
});

test('runs are shared out, assigned in one tap and collected, live for a child', async (t) => {
  const visit = await visitWeek(t);
  const { page } = visit;
  const child = await visit.newVisitor(await visit.newLink('--member', 'Eli'));
  await link(child, 'Week').click();
  await day(child, 'Monday').getByText('Nobody yet').waitFor();
  assert.equal(await button(child, /^(Ask|Share|It's fine|Yes|Add)|Pick up/).count(), 0);
  await page.bringToFront();

  await button(page, 'Share out the week').click();
  await dialog(page).getByLabel('Ask Jen').uncheck();
  await button(dialog(page), 'Approve').click();
  await day(child, 'Monday')
    .getByText(/^(Sarah|Mike)$/)
    .waitFor();
  await button(problems(page), 'Ask Jen').waitFor();
  await undo(page, 'Done');

  await button(day(page, 'Monday'), /Pick up Eli Nobody yet/).click();
  await button(dialog(page), 'Assign Mike').click();
  await button(day(page, 'Monday'), /Pick up Eli Mike/).click();
  await button(dialog(page), "Mike can't do it").click();
  await changed(page, "Mike can't").waitFor();

  visit.setClock('2026-10-19 19:35');
  await page.reload();
  await button(day(page, 'Monday'), /Pick up Eli/).click();
  await button(dialog(page), /^Collected/).click();
  await page.getByText("isn't due for another 40 minutes").waitFor();
  await button(page, 'Yes, collected').click();
  await day(page, 'Monday').getByText('Collected').waitFor();
  await page.reload();
  await button(day(page, 'Monday'), /Pick up Eli/).click();
  await button(dialog(page), /^Undo, not collected/).click();
  await day(page, 'Monday').getByText('Nobody yet').waitFor();
});

test('Kept asks once about a title, and any reading or day can be corrected', async (t) => {
  const { page } = await visitWeek(t);
  await button(page, /^Yes: Is “Pick up Tansy”/).click();
  await section(page, "Kept isn't sure").waitFor({ state: 'detached' });
  await button(day(page, 'Friday'), /Pick up Tansy.*Nobody yet/).waitFor();

  await button(day(page, 'Wednesday'), /Sarah planning meeting/).click();
  await button(dialog(page), 'Correct it').click();
  await page.getByLabel('It means').selectOption("Takes nobody's time");
  await button(dialog(page), 'Save').click();
  await page.getByText('No gaps or clashes').waitFor();
  await undo(page, 'means');

  await button(day(page, 'Wednesday'), 'Mike: Away').click();
  await dialog(page).getByText('“Mike in Denver”').waitFor();
  await button(dialog(page), 'Save').click();
  await page.getByText('No gaps or clashes').waitFor();

  await button(page, 'Away or sick').click();
  await page.getByLabel('How it is').selectOption('Late start');
  await submit(page, { From: '2026-10-12', 'School opens at': '10:00' }, 'Save');
  await alert(dialog(page), 'Choose who').waitFor();
  await dialog(page).getByLabel('Eli').check();
  await button(dialog(page), 'Save').click();
  assert.match(await refusalBeside(page, 'From'), /pas(t|sed)/);
  await submit(page, { From: '2026-10-22' }, 'Save');
  await button(day(page, 'Thursday'), /^Eli: .*10:00 AM/).waitFor();

  await button(page.getByRole('table'), 'Eli').click();
  await day(page, 'Tuesday').getByText('Nothing on.').waitFor();
});

test('events are added, found, moved and cancelled on any date, each with Undo', async (t) => {
  const visit = await visitWeek(t);
  const { page } = visit;
  await button(page, 'Add an event').click();
  await submit(page, { What: 'Sarah haircut', Day: '2026-10-28', 'Starts at': '19:30' }, 'Preview');
  await dialog(page)
    .getByText(/It clashes with Sarah book club at 7:00 PM/)
    .waitFor();
  assert.equal(await fact(dialog(page), 'Calendar'), "Kept's calendar");
  await button(dialog(page), 'Approve').click();
  await changed(page, 'Done').waitFor();

  await button(page, 'Find an event').click();
  await submit(page, { 'Words in its title': 'haircut' }, 'Find');
  await button(dialog(page), /^Change Sarah haircut/).click();
  await button(dialog(page), 'Move').click();
  await submit(page, { Day: '2026-10-29' }, 'Preview');
  await button(dialog(page), 'Approve').click();
  await changed(page, /Move/).waitFor();

  await link(page, 'Next week').click();
  const haircut = button(day(page, 'Thursday'), /haircut/);
  await haircut.click();
  await button(dialog(page), 'Cancel this event').click();
  await heading(dialog(page), 'Cancel Sarah haircut').waitFor();
  await button(dialog(page), 'Approve').click();
  await haircut.waitFor({ state: 'detached' });
  await undo(page, /Cancel/);
  await haircut.waitFor();

  await button(page, 'Go to a date').click();
  await submit(page, { Date: '2026-01-01' }, 'Show that week');
  await alert(dialog(page), /pas(t|sed)/).waitFor();
  await submit(page, { Date: '2027-03-01' }, 'Show that week');
  await page.getByText('March 1 to March 7').waitFor();

  await visit.open('receipts');
  await link(page, /^Cancel Sarah haircut.*Undone/).click();
  await receipt(page, 'Undone').waitFor();
});

test('a request that was not sent is sent again; a note is shown first; a reminder', async (t) => {
  const sent = [];
  let isUp = false;
  const ntfy = await startSite(t, async (request, response) => {
    if (request.method === 'GET') return response.end('');
    if (isUp) sent.push(Buffer.concat(await request.toArray()).toString());
    response.writeHead(isUp ? 200 : 403).end('{"id":"m1","event":"message"}');
  });
  const { page } = await visitWeek(t, {
    accounts: [{ kind: 'ntfy', name: 'ntfy', url: ntfy.url }],
    contacts: [helper('Jen', { via: 'ntfy', address: 'jen-next-door' })],
  });
  await button(page, 'Ask Jen').click();
  await button(dialog(page), 'Send').click();
  await changed(page, 'Not sent to Jen').waitFor();
  await problems(page).getByText('Not sent', { exact: true }).waitFor();
  isUp = true;
  await button(problems(page), 'Send again').click();
  await button(dialog(page), 'Send').click();
  await changed(page, 'Asked Jen.').waitFor();

  await button(page, 'Tell someone').click();
  await page.getByLabel('Who', { exact: true }).selectOption('Jen');
  await submit(page, { 'What to say': 'The gate code is new' }, 'Preview');
  await dialog(page).getByText('From Sarah: The gate code is new').waitFor();
  assert.doesNotMatch(sent.join(), /gate code/);
  await button(dialog(page), 'Send').click();
  await changed(page, 'Sent to Jen.').waitFor();
  assert.match(sent.at(-1), /gate code/);

  await button(page, 'Remind').click();
  await submit(page, { 'Of what': 'Library books', Day: '2026-10-20', Time: '07:30' }, 'Set it');
  await day(page, 'Tuesday').getByText('7:30 AM').waitFor();
  await button(page, 'Drop the reminder: Library books').click();
  await day(page, 'Tuesday').getByText('Library books').waitFor({ state: 'detached' });
});

test("a calendar link is made and revoked; cars and a school's calendar are saved", async (t) => {
  const { page, home } = await visitWeek(t, { address: 'connections' });
  await button(page, 'Make a link').click();
  await submit(page, { 'Who or what it is for': "Mike's phone" }, 'Make it');
  const url = await copyable(page, 'Calendar link');
  assert.match(await (await fetch(url)).text(), /^BEGIN:VCALENDAR/);
  await button(dialog(page), 'Done').click();
  await button(page, "Revoke Mike's phone").click();
  await button(dialog(page), 'Revoke').click();
  await dialog(page).waitFor({ state: 'detached' });
  assert.equal((await fetch(url)).status, 404);

  await button(page, 'Edit Family').click();
  await page.getByLabel("It's a school's calendar").check();
  await dialog(page).getByLabel('Eli').check();
  await button(dialog(page), 'Save').click();
  await section(page, 'Calendars')
    .getByText(/^A school's .* Eli$/)
    .waitFor();

  await link(page, 'Places and plans').click();
  await page.getByLabel('Cars').selectOption('1 car');
  await page.getByText('Not said').waitFor({ state: 'detached' });
  assert.equal((await home.call('get_household')).cars, 1);
});

test('Delays traces several at once, ends each alone, and keeps what was asked', async (t) => {
  const { page } = await visitWeek(t, { at: '2026-10-19 19:50', address: 'delays' });
  await page.getByText('now 2:50 PM').waitFor();
  await button(page, 'Pick from a list instead').click();
  await submit(page, { 'Or until': '17:15' }, 'Tell Kept');
  await dialog(page).waitFor({ state: 'detached' });
  await button(page, 'Pick from a list instead').click();
  await page.getByLabel('What', { exact: true }).selectOption('cannot_make');
  await page.getByLabel('Who', { exact: true }).selectOption('Mike');
  await button(dialog(page), 'Tell Kept').click();
  await heading(page, '2 delays at once').waitFor();

  await choose(page, /Jen/);
  await button(action(page, 'Ask Jen'), 'Approve').click();
  const confirmed = section(page, 'Who has confirmed');
  await button(confirmed, 'Jen said yes').click();
  await confirmed.getByText('Covered', { exact: true }).waitFor();
  assert.doesNotMatch(await page.getByRole('main').innerText(), /\b1[3-9]:\d\d/);

  await button(page, /^It's over: .*Mike/).click();
  await button(page, "It's over").click();
  await section(page, 'How it stands').waitFor({ state: 'detached' });
  await standing(action(page, 'Stand Jen down'), 'Needs approval').waitFor();
  await button(action(page, 'Ask Jen'), 'Undo').waitFor();
  await link(page, 'The week ahead').click();
  await heading(section(page, 'For you to approve'), 'Stand Jen down').waitFor();
});

test('a request that is open on two phones is sent once, and the other phone says so', async (t) => {
  const visit = await visitWeek(t, PHONE);
  const { page } = visit;
  const mike = await visit.newVisitor(await visit.newLink('--member', 'Mike'), PHONE);
  await visit.open('week', mike);
  for (const phone of [page, mike]) {
    await button(problems(phone), 'Ask Jen').tap();
    await button(phone, 'Send by text').waitFor();
  }
  await button(mike, 'Send by text').tap();
  await link(dialog(mike), 'Open the text to Jen').waitFor();
  await dialog(page).getByText('approved just now').waitFor();
  assert.equal(await button(page, 'Send by text').count(), 0);
});

test("one person's two delays are each ended alone", async (t) => {
  const { page, home } = await visitWeek(t, { at: '2026-10-19 19:50', address: 'delays' });
  const delivery = { title: 'Grocery delivery', start: '17:00', minutes: 30 };
  const { plan_id, actions } = await home.call('draft_event', delivery);
  const { action_id } = actions[0];
  await home.call('execute_approved_action', { plan_id, action_id, approved: true });
  for (const kind of ['commute_delay', 'delivery_late'])
    await home.call('prepare_recovery_context', { kind, delay_minutes: 40 });
  await button(page, /^It's over: Sarah/).click();
  await heading(section(page, 'How it stands'), /delivery/i).waitFor();
  await button(page, "It's over").click();
  await section(page, 'How it stands').waitFor({ state: 'detached' });
});

test("the demo's gap is in the grid, though its pickup names no child", async (t) => {
  const { page } = await visitDemo(t, 'week');
  await heading(problems(page), /^Nobody is free.*on Wednesday/).waitFor();
  await page.getByRole('row', { name: /^Open.*15:30.*Nobody is free/ }).waitFor();
});
