// A family in London on a Tuesday afternoon, with a clock that the test moves.
import assert from 'node:assert/strict';

import { fakeClock } from './clock.mjs';
import { currentAction } from './household.mjs';
import { vcalendar, vevent } from './ical.mjs';
import { Home } from './kept.mjs';
import { until } from './until.mjs';
import { Wire } from './wire.mjs';

export const TODAY = '2026-10-20';
export const SCHOOL_PHONE = '+44 20 7946 0123';

/** Makes Kept's background work come round often. Without it, a test sees one round, at start. */
export const EAGER = ['--check-every', '0.05'];

/** The lines that put an event at those times, today by default. */
export const between = (start, end, date = TODAY) =>
  Object.entries({ DTSTART: start, DTEND: end }).map(
    ([name, time]) => `${name};TZID=Europe/London:${`${date}T${time}00`.replace(/[-:]/g, '')}`,
  );

export const eventToday = (uid, title, start, end, ...lines) =>
  vevent(uid, `SUMMARY:${title}`, ...between(start, end), ...lines);

export const PICKUP = eventToday('pickup', 'Pick up Milo', '15:30', '15:45', 'LOCATION:School');

/** Keeps Tom from the pickup. While he is free, he comes before any helper. */
export const TOM_BUSY = eventToday('tom-busy', "Tom's workshop", '15:00', '15:55');

/** Priya is half an hour from the school, so at 14:50 this makes her 15 minutes late for it. */
export const LATE_TRAIN = { kind: 'commute_delay', who: 'Priya', delay_minutes: 25 };

export const PROFILE = {
  budget: 25,
  priority: 'lower_cost',
  currency: 'GBP',
  answer_minutes: 7,
  travel_minutes: 15,
  places: [{ name: 'School', phone: SCHOOL_PHONE }],
  trips: [{ to: 'School', minutes: 30 }],
  rules: [],
  rides: [],
};

export const rule = (match, more) => ({ match, people: [], tell: [], ...more });

/** Jordan and Gran, who may both collect Milo. `addressOf(name)` says where each is reached. */
export const backupsBy = (via, addressOf) =>
  Object.entries({ Jordan: 10, Gran: 20 }).map(([name, minutes_away]) => ({
    name,
    via,
    address: addressOf(name),
    backup: true,
    minutes_away,
  }));

/** Priya (the owner) and Tom are its adults, and Milo its child. */
export class Family {
  /** `home` is a new one unless given. `args` are those of `kept serve`. */
  static async serve(
    t,
    { home = Home.create(t), zone = 'Europe/London', date = TODAY, time = '14:50', args } = {},
  ) {
    const family = new this();
    Object.assign(family, { home, date, args, token: await home.token({ costCap: 2500 }) });
    if (date) family.setClock = fakeClock(home, zone, `${date} ${time}`);
    await family.start();
    const [{ member_id }] = (await family.call('get_access')).members;
    await family.call('rename_member', { member_id, name: 'Priya' });
    await family.call('add_member', { name: 'Tom', role: 'adult' });
    await family.call('add_member', { name: 'Milo', role: 'child' });
    await family.setProfile();
    return family;
  }

  /** Starts the server, or starts it again after it was stopped. */
  async start() {
    this.server = await this.home.serve({
      args: this.args,
      allow: [this.home.folder('Calendars')],
    });
    this.owner = await this.server.connect({ token: this.token });
    this.wire = Wire.bearing(this.server, this.token);
  }

  call(tool, args) {
    return this.owner.call(tool, args);
  }

  /** Posts to a route that should answer. */
  async post(route, body = {}) {
    const reply = await this.wire.send('POST', `/api/${route}`, body);
    assert.equal(reply.status, 200, reply.text);
    return reply.json;
  }

  /** Saves a connection, and returns it as Kept shows it. */
  async connect(account) {
    const { connections } = await this.post('connections', account);
    return connections.find(({ name }) => name === account.name);
  }

  async connection(name) {
    return (await this.wire.get('/api/connections')).json.connections.find(
      (each) => each.name === name,
    );
  }

  /** Connects a calendar file that holds these events. Call it again to change them. */
  async setEvents(events) {
    const folder = this.home.folder('Calendars', { 'family.ics': vcalendar(events) });
    if (this.file) await this.post('connections/sync');
    this.file ??= await this.connect({
      kind: 'ics_file',
      name: 'File',
      url: `${folder}/family.ics`,
    });
  }

  setContacts(contacts) {
    return this.post('contacts', { contacts });
  }

  setProfile(changes = {}) {
    return this.call('set_recovery_profile', { profile: { ...PROFILE, ...changes } });
  }

  setTime(time) {
    this.setClock(`${this.date} ${time}`);
  }

  /** Reports something, or with no arguments reads where things stand. */
  context(report) {
    return this.call('prepare_recovery_context', report);
  }

  /** Waits until `probe(context)` gives something, and returns that. */
  until(what, probe) {
    return until(what, async () => probe(await this.context()), { everyMs: 25 });
  }

  async events(args) {
    return (await this.call('get_calendar_events', args)).events;
  }

  async event(title, args) {
    const found = (await this.events(args)).find((each) => each.title === title);
    assert.ok(found, `no event "${title}"`);
    return found;
  }

  untilCover(status) {
    return this.until(`the pickup to be ${status}`, ({ covers }) =>
      covers.find((cover) => cover.status === status),
    );
  }

  /** Waits until an action has that status, and returns the action. */
  untilStatus(status, plan, index) {
    const probe = async () => {
      const action = await currentAction(this.owner, plan, index);
      return action.status === status && action;
    };
    return until(`an action to be ${status}`, probe, { everyMs: 25 });
  }
}

export const optionFor = ({ options }, label) => {
  const found = options.find((option) => label.test(option.label));
  assert.ok(found, `no option ${label} in ${JSON.stringify(options)}`);
  return found;
};

/** The place in a plan of its first action of a kind whose preview has these values. */
export function indexOf({ actions }, kind, values = {}) {
  const fits = ({ action, preview }) =>
    action === kind && Object.entries(values).every(([key, value]) => preview[key] === value);
  assert.ok(actions.some(fits), `no ${kind} ${JSON.stringify(values)}: ${JSON.stringify(actions)}`);
  return actions.findIndex(fits);
}

export const affected = ({ impact }) =>
  impact.nodes.filter(({ kind }) => kind === 'commitment').map(({ title }) => title);
