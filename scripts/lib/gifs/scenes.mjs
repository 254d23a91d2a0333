// Plays two scenes against the real program, and pictures a week. Usage: node scenes.mjs FOLDER
/* global document */
import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

import { launchChromium } from '../../../tests/browser/support/chromium.mjs';
import { button, receipt, section } from '../../../tests/browser/support/page.mjs';
import { fakeClock } from '../../../tests/support/clock.mjs';
import { load, stageFamily } from '../../../tests/support/families.mjs';
import { approve } from '../../../tests/support/household.mjs';
import { Home } from '../../../tests/support/kept.mjs';
import { Film } from './film.mjs';

const WIDTH = 1240;
const MOST_BYTES = 1_000_000;

const DOWNLOADS = ['school-trip.pdf', 'gas-bill.pdf', 'birthday.jpg', 'recital.mp3'];

/** In the simulated household, with one more event than it starts with. */
async function delay({ home, server, open }) {
  const demo = await server.connect({ demo: true });
  await demo.call('prepare_recovery_context', { clear: true });
  const call = { title: 'Call with Gran', start: '18:50', minutes: 20, place: 'Home' };
  await approve(demo, await demo.call('draft_event', call));
  const { stdout } = await home.run(['link', '--demo']);
  const { page, film } = await open(/http\S+/.exec(stdout)[0], 'delays');

  const box = page.getByLabel('What happened?');
  await film.caption('One delay, in the simulated household');
  await film.type(box, "I'm stuck, forty minutes late");
  await film.press(button(page, 'Tell Kept'));
  await page.getByText('3 things affected').waitFor();
  await film.scrollTo(box.locator('xpath=ancestor::form'));
  await film.caption('It topples three plans, and Kept shows how it knows');
  await film.hold(4.5);

  const options = section(page, 'What can still work');
  await film.scrollTo(options);
  await film.caption('It compares what can still work');
  await film.hold(3);
  await film.press(button(options, /^Choose: Ask Jordan/));
  await button(page, 'Approve').first().waitFor();
  await film.scrollTo(section(page, 'The plan'), 1);
  await film.caption('Nothing is sent or moved without your yes');
  await film.hold(3.5);
  return film;
}

/** On real files. */
async function approval({ home, server, open }) {
  const files = Object.fromEntries(DOWNLOADS.map((name) => [name, name.repeat(9000)]));
  await home.call('grant_folder', { path: home.folder('Downloads', files), role: 'files' });
  await home.call('grant_folder', { path: home.folder('USB disk'), role: 'backup' });
  const [owner] = (await home.call('get_access')).members;
  await home.call('rename_member', { member_id: owner.member_id, name: 'Tom' });
  const { page, film } = await open(server.signInUrl, 'ask');

  await film.caption('1. Describe it in your own words');
  await film.type(page.getByLabel('Ask Kept'), 'Tidy up my downloads');
  await film.press(button(page, 'Ask'));
  await page.getByText(DOWNLOADS[0]).waitFor();
  await film.scrollTo(page.getByRole('article'), 1);
  await film.caption('2. Review exactly what will change');
  await film.hold(3);
  await film.caption('3. Decide');
  await film.hold(0.8);
  await film.press(button(page, 'Approve'));
  await receipt(page, 'Done and proven').waitFor();
  await film.scrollTo(page.getByRole('article'), 1);
  await film.caption('4. Verify: Kept looks again, and signs a receipt');
  await film.hold(4);
  return film;
}

/** A still of an invented family's week, on the Sunday before it. */
async function week({ home, server, open }) {
  await load(home, stageFamily(home, 'chicago'));
  const { page } = await open(server.signInUrl, 'week');
  const { y, height } = await section(page, 'Who is on what').boundingBox();
  await page.setViewportSize({ width: WIDTH, height: Math.ceil(y + height) + 16 });
  return { save: (path) => page.screenshot({ path }) };
}

/** `at` stops Kept's clock at that time in UTC. */
async function record(browser, scene, path, at) {
  const home = new Home();
  if (at) fakeClock(home, 'UTC', at);
  const profile = await browser.newContext({
    viewport: { width: WIDTH, height: 780 },
    locale: 'en-GB',
    reducedMotion: 'reduce',
  });
  try {
    const server = await home.serve();
    async function open(link, address) {
      const page = await profile.newPage();
      await page.goto(link);
      await page.getByRole('navigation', { name: 'Pages' }).waitFor();
      await page.goto(`${server.url}/#/${address}`);
      // The app uses the system's own font, which would differ from one machine to the next.
      await page.evaluate(() => document.documentElement.style.setProperty('--font-text', 'Lato'));
      return { page, film: new Film(page, home.path('frames')) };
    }
    await (await scene({ home, server, open })).save(path);
  } finally {
    await profile.close();
    await home.close();
  }
  const { size } = statSync(path);
  console.log(`${path}: ${Math.round(size / 1000)} kB`);
  if (size > MOST_BYTES) throw new Error('That is too large for the README.');
}

const [folder] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
const browser = await launchChromium();
try {
  await record(browser, delay, join(folder, 'delay.gif'));
  await record(browser, approval, join(folder, 'approval.gif'));
  await record(browser, week, join(folder, 'week.png'), '2027-01-10 16:00');
} finally {
  await browser.close();
}
