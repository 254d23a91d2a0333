// The family for a whole week in October 2026: Priya and Tom, Nora (14) and Milo (7).
import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';

import { changeRoutines, task } from './departure.mjs';
import { Device } from './device.mjs';
import { backupsBy, between, Family } from './family.mjs';
import { approve, PHOTOS } from './household.mjs';
import { vevent } from './ical.mjs';
import { until } from './until.mjs';

export const [MON, TUE, WED, THU, FRI, SAT, SUN] = [19, 20, 21, 22, 23, 24, 25].map(
  (day) => `2026-10-${day}`,
);

const ROUND_MS = 100;

export const SCHOOL_MORNING = {
  name: 'School morning',
  days: ['mon', 'tue', 'wed', 'thu', 'fri'],
  start: '07:15',
  deadline: '08:00',
  people: ['Priya', 'Tom', 'Nora', 'Milo'],
  things: ['bathroom'],
  tasks: [
    task('shower', 12, ['Priya', 'bathroom'], { label: 'Shower' }),
    task('teeth', 4, ['Milo', 'bathroom'], { label: 'Brush teeth' }),
    task('lunches', 10, ['Tom'], { label: 'Pack the lunches' }),
    task('practice', 31, ['Nora'], { label: 'Breakfast and practice' }),
    task('wash', 8, ['Nora', 'bathroom'], {
      label: 'Wash',
      after: ['practice'],
      alternatives: [{ label: 'Three-minute wash', minutes: 3 }],
    }),
    task('shoes', 5, ['Nora'], { label: 'Shoes and bag', after: ['wash'] }),
  ],
};

const compact = (text) => text.replace(/[-:]/g, '');

export const eventOn = (date, title, start, end, ...lines) =>
  vevent(
    `${title.replace(/\W/g, '')}-${date}`,
    `SUMMARY:${title}`,
    ...between(start, end, date),
    ...lines,
  );

/** `until` is the day after the last. */
export const allDay = (title, from, until) =>
  vevent(
    title.replace(/\W/g, ''),
    `SUMMARY:${title}`,
    `DTSTART;VALUE=DATE:${compact(from)}`,
    `DTEND;VALUE=DATE:${compact(until)}`,
  );

export class Week extends Family {
  #mark = randomUUID().slice(0, 8);

  /** Serves the family from `time` on `date`. `priya` and `tom` are their signed-in phones. */
  static async from(t, date, time, options) {
    const args = ['--check-every', String(ROUND_MS / 1000)];
    const week = await this.serve(t, { date, time, args, ...options });
    await week.call('set_household', { locale: 'en-GB' });
    await week.call('add_member', { name: 'Nora', role: 'child' });
    await week.call('add_member', { name: 'Kitchen', role: 'screen' });
    [week.priya, week.tom] = await Promise.all([week.browser('Priya'), week.browser('Tom')]);
    return week;
  }

  async browser(member) {
    return Device.browser(this.server, (await this.post('links', { member })).url);
  }

  async start() {
    await super.start();
    for (const phone of [this.priya, this.tom]) if (phone) phone.wire.server = this.server;
  }

  goTo(date, time) {
    this.date = date;
    this.setTime(time);
  }

  /** Gives Kept's background work a few rounds, before a check that it did nothing. */
  linger() {
    return pause(4 * ROUND_MS);
  }

  saveMorning(routine = SCHOOL_MORNING) {
    return changeRoutines(this.owner, { routine });
  }

  today(view) {
    return this.call('get_today', { view });
  }

  /** Waits for something like `pattern` on the Today page, and returns that item. */
  untilShown(pattern) {
    const probe = async () => (await this.today()).attention.find(({ text }) => pattern.test(text));
    return until(`${pattern} on Today`, probe, { everyMs: 25 });
  }

  async waiting() {
    return (await this.call('list_plans')).plans;
  }

  /** Newest first, and only those of one kind of action if it is named. */
  async receipts(action) {
    const { receipts } = await this.call('list_receipts', { limit: 50 });
    return receipts.filter(({ steps }) => !action || steps[0].action === action);
  }

  /** Waits until `count` receipts of a kind have ended, and returns the newest in full. */
  async untilReceipts(action, count) {
    const probe = async () => {
      const found = await this.receipts(action);
      return found.length >= count && found[0];
    };
    return this.owner.settled(await until(`${count} of ${action}`, probe, { everyMs: 25 }));
  }

  /** Grants a folder that holds `files`, and returns its path. */
  async grant(name, files, role = 'files') {
    const path = this.home.folder(name, files);
    await this.call('grant_folder', { path, role });
    return path;
  }

  async plugIn(photos = PHOTOS) {
    this.photos = await this.grant('Photos', photos);
    this.disk = await this.grant('USB disk', {}, 'backup');
    this.copy = `${this.disk}/Photos`;
  }

  /** Approves the one plan that waits, and returns its receipt. */
  async approveWaiting() {
    const [plan] = await until('a plan', async () => {
      const plans = await this.waiting();
      return plans.length === 1 && plans;
    });
    return approve(this.owner, plan);
  }

  topicOf(name) {
    return `${name.toLowerCase()}-${this.#mark}`;
  }

  /** Gives the adults, Jordan, Gran and the family as a whole a topic each on `ntfy`. */
  async pairPhones(ntfy, through = ntfy) {
    this.ntfy = ntfy;
    const contact = (name) => ({ name, via: 'ntfy', address: this.topicOf(name) });
    await this.connect(ntfy.connection(through));
    await this.setContacts([
      ...backupsBy('ntfy', (name) => this.topicOf(name)),
      ...['Priya', 'Tom'].map(contact),
      { ...contact('Family'), everyone: true },
    ]);
  }

  /** What Kept has sent to someone's phone. */
  async pushes(name, pattern = /./) {
    const messages = await this.ntfy.messagesOn(this.topicOf(name));
    return messages.filter(({ title, message }) => title && pattern.test(message));
  }

  untilPush(name, pattern, nth = 0) {
    const probe = async () => (await this.pushes(name, pattern))[nth];
    return until(`${pattern} on ${name}'s phone`, probe, { everyMs: 25 });
  }

  /** Writes to Kept from someone's phone. */
  text(name, words) {
    return this.ntfy.publish(this.topicOf(name), words);
  }
}
