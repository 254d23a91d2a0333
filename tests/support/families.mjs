// The households of tests/families, and loading them.
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

import { fakeClock } from './clock.mjs';
import { readText, writeTree } from './files.mjs';
import { approve, idsOf, proven } from './household.mjs';
import { Home } from './kept.mjs';
import { projectRoot } from './process.mjs';
import { until } from './until.mjs';

const FAMILIES = join(projectRoot, 'tests/families');

export const householdOf = (family) => JSON.parse(readText(FAMILIES, family, 'household.json'));

export const labelledFamilies = () =>
  readdirSync(FAMILIES).filter((family) => existsSync(join(FAMILIES, family, 'weeks.json')));

export const weeksOf = (family) => JSON.parse(readText(FAMILIES, family, 'weeks.json'));

/** Copies a family into `home`, with its folders, and returns the path of its household.json. */
export function stageFamily(home, family) {
  cpSync(join(FAMILIES, family), home.path(family), { recursive: true });
  for (const name of householdOf(family).folders) home.folder(join(family, name));
  return home.path(family, 'household.json');
}

/** Writes another household file beside a staged family's, and returns its path. */
export function writeHousehold(home, family, content) {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  writeTree(home.path(family), { 'edited.json': text });
  return home.path(family, 'edited.json');
}

export const load = (home, file, { args = [], ...options } = {}) =>
  home.json(['household', 'load', file, ...args], options);

/** Loads a family on a computer that is in UTC, at `time` there. Returns its clock's setter. */
export async function loadFamily(home, family, time) {
  const setClock = fakeClock(home, 'UTC', time);
  await load(home, stageFamily(home, family));
  return setClock;
}

/** A family of tests/families, served, with a clock that the test moves. */
export class ServedFamily {
  /** `time` is the family's own, such as "2027-01-11 06:30". */
  static async from(t, name, time) {
    const family = new ServedFamily();
    family.home = Home.create(t);
    family.goTo = fakeClock(family.home, householdOf(name).zone, time);
    await load(family.home, stageFamily(family.home, name));
    family.token = await family.home.token();
    await family.start();
    return family;
  }

  async start() {
    this.server = await this.home.serve({ args: ['--check-every', '0.2'] });
    this.owner = await this.server.connect({ token: this.token });
  }

  /** Pulls the plug, and starts again. */
  async restart() {
    await this.server.kill();
    await this.start();
  }

  call(tool, args) {
    return this.owner.call(tool, args);
  }

  /** Drafts with a tool, approves the plan if it waits, and returns it once it is proven. */
  async make(tool, args) {
    const plan = await this.call(tool, args);
    proven(await (plan.receipt_id ? this.owner.settled(plan) : approve(this.owner, plan)));
    return plan;
  }

  morning(args) {
    return this.call('read_departure', args);
  }

  update(changes) {
    return this.make('draft_update', { changes });
  }

  /** Takes a plan back, with approval if that needs it. */
  async undo(plan) {
    await this.make('undo_action', idsOf(plan));
  }

  /** Waits for something like `pattern` on the Today page. */
  untilShown(pattern) {
    const probe = async () =>
      (await this.call('get_today')).attention.find(({ text }) => pattern.test(text));
    return until(`${pattern} on Today`, probe, { everyMs: 50 });
  }

  /** Waits for a plan that needs approval and is about `pattern`. */
  untilOffered(pattern) {
    const probe = async () =>
      (await this.call('list_plans')).plans.find(({ task }) => pattern.test(task));
    return until(`an offer of ${pattern}`, probe, { everyMs: 50 });
  }
}
