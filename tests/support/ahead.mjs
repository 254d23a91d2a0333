// The family planning its week: runs, problems, and the mail that goes to and fro about them.
import assert from 'node:assert/strict';

import { backupsBy } from './family.mjs';
import { approve, idsOf } from './household.mjs';
import { vcalendar } from './ical.mjs';
import { replyTo } from './pickup.mjs';
import { startSite } from './site.mjs';
import { until } from './until.mjs';
import { allDay, eventOn, THU, WED, Week } from './week.mjs';

/** The Sunday before the week. */
export const EVE = '2026-10-18';

const ROUNDS_ENOUGH = 4;

export const pickupOn = (date, start = '15:30', end = '15:45', place = 'School') =>
  eventOn(date, 'Pick up Milo', start, end, `LOCATION:${place}`);

export const meetingOn = (date, who) => eventOn(date, `${who}'s board meeting`, '14:45', '16:30');

/** With these, neither adult can do a pickup on Wednesday. */
export const BOTH_OUT = [allDay('Tom in Denver', WED, THU), meetingOn(WED, 'Priya')];
export const GAP = [pickupOn(WED), ...BOTH_OUT];

/** { contact: the state of the latest question to them } */
export const statesIn = ({ asks }) =>
  Object.fromEntries(asks.map(({ contact, state }) => [contact, state]));

const eventually = (what, probe) => until(what, probe, { everyMs: 40 });

export class Ahead extends Week {
  #events = [];

  /** The family from `time` on `date`, with a calendar feed that holds `events`. */
  static async with(t, date, time, events, options) {
    const family = await this.from(t, date, time, options);
    family.feed = await startSite(t, (_, response) => response.end(vcalendar(family.#events)));
    family.#events = events;
    await family.connect({ kind: 'ics_feed', name: 'Shared', url: family.feed.url });
    return family;
  }

  setEvents(events) {
    this.#events = events;
    return this.post('connections/sync');
  }

  /** Waits out a few rounds of Kept's background work, as its reads of the feed show them. */
  linger() {
    const enough = this.feed.requests.length + ROUNDS_ENOUGH;
    return until('more rounds', () => this.feed.requests.length >= enough);
  }

  async restart() {
    await this.server.stop();
    await this.start();
  }

  /** Drafts something and approves all of it. Returns the plan. */
  async agree(tool, args) {
    const plan = await this.call(tool, args);
    assert.ok(plan.actions, plan.speech);
    for (const index of plan.actions.keys()) await approve(this.owner, plan, index);
    return plan;
  }

  /** Undoes one action, approving that if it asks. Returns what undo_action gave. */
  async undo(plan, index) {
    const undoing = await this.call('undo_action', idsOf(plan, index));
    await (undoing.receipt_id ? this.owner.settled(undoing) : approve(this.owner, undoing));
    return undoing;
  }

  async day(date) {
    return (await this.call('get_week', { date, days: 1, events: true })).days[0];
  }

  async problems(args) {
    return (await this.call('get_week', args)).problems;
  }

  /** The first run of a day. */
  async run(date = this.date) {
    return (await this.day(date)).runs[0];
  }

  /** Waits until a day's first run has these values, and returns it. `asks` is as statesIn gives. */
  async untilRun(date, { asks = {}, ...values }) {
    const has = (actual, wanted) => Object.entries(wanted).every(([key, is]) => actual[key] === is);
    let run;
    const probe = async () => {
      run = await this.run(date);
      return run && has(run, values) && has(statesIn(run), asks) && run;
    };
    return eventually(`a run with ${JSON.stringify({ ...values, asks })}`, probe).catch((error) =>
      assert.fail(`${error.message}: ${JSON.stringify(run)}`),
    );
  }

  /** What the adults have been told in the last day. */
  async notices(pattern = /./) {
    const { notices } = await this.context();
    return notices.map(({ text }) => text).filter((text) => pattern.test(text));
  }

  untilOffToday(pattern) {
    return eventually(`${pattern} to leave Today`, async () =>
      (await this.today()).attention.every(({ text }) => !pattern.test(text)),
    );
  }

  untilNotice(pattern) {
    return eventually(`a notice like ${pattern}`, async () => (await this.notices(pattern))[0]);
  }

  /** The messages that wait for approval, each as [plan, its index]. */
  async planned(purpose, to) {
    const fits = ({ status, preview }) =>
      status === 'proposed' && preview.purpose === purpose && (!to || preview.to === to);
    return (await this.waiting()).flatMap((plan) =>
      plan.actions.flatMap((action, index) => (fits(action) ? [[plan, index]] : [])),
    );
  }

  untilPlanned(purpose, to) {
    return eventually(`a ${purpose} to ${to}`, async () => (await this.planned(purpose, to))[0]);
  }

  async approvePlanned(purpose, to) {
    return approve(this.owner, ...(await this.untilPlanned(purpose, to)));
  }

  addressOf(name) {
    return `${this.topicOf(name)}@family.example`;
  }

  /** Gives the adults, Jordan and Gran a mail address each. `through` holds proxies of the peers. */
  async useMail({ smtp, inbox }, through = {}) {
    Object.assign(this, { smtp, inbox });
    await this.connect(smtp.connection(through.smtp));
    if (inbox) await this.connect(inbox.connection(through.inbox));
    const addressOf = (name) => this.addressOf(name);
    await this.setContacts([
      ...backupsBy('email', addressOf),
      ...['Priya', 'Tom'].map((name) => ({ name, via: 'email', address: addressOf(name) })),
    ]);
  }

  mail(name, pattern = /./) {
    return this.smtp.mailTo(this.addressOf(name)).filter(({ text }) => pattern.test(text));
  }

  untilMail(name, pattern, nth = 0) {
    return eventually(`mail to ${name} like ${pattern}`, () => this.mail(name, pattern)[nth]);
  }

  /** Answers the latest question that someone was mailed, or the nth. */
  async reply(name, text, nth = -1) {
    await this.untilMail(name, /Could you/);
    replyTo(this.inbox, this.mail(name, /Could you/).at(nth), text);
  }
}
