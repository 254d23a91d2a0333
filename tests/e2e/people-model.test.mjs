// Random adds, renames and removals, against a plain model of who has which tasks and address.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { changeRoutines, read, routineOf, serveMorning, task } from '../support/departure.mjs';
import { dice as diceOf } from '../support/jams/dice.mjs';
import { contactsOf, person, savedRoutine, usesIn } from '../support/people.mjs';
import { Wire } from '../support/wire.mjs';

const SEEDS = [1, 2, 3];
const STEPS = 40;
// Few, so that a name soon passes from one person to another.
const NAMES = ['Ada', 'Ben', 'Cleo', 'Dev', 'Zoë', 'Mary Jo'];

const byKey = (people, value) => Object.fromEntries(people.flatMap(value));

/** Makes each move in Kept and in `people`, the model: { id, name, role, tasks, address }. */
class Trial {
  #made = 0;

  constructor(dice, owner, wire, first) {
    Object.assign(this, { dice, owner, wire });
    this.people = [{ id: first.member_id, name: first.name, role: 'adult', tasks: [] }];
  }

  get members() {
    return this.people.filter(({ role }) => role !== 'helper');
  }

  get freeName() {
    const free = NAMES.filter((name) => this.people.every((each) => each.name !== name));
    return free.length > 0 ? this.dice.pick(free) : undefined;
  }

  async #saveContacts() {
    const contacts = this.people
      .filter(({ address }) => address)
      .map(({ id, name, address }) => ({ person_id: id, name, via: 'email', address }));
    const reply = await this.wire.send('POST', '/api/contacts', { contacts });
    assert.equal(reply.status, 200, reply.text);
  }

  async #setName(someone, name) {
    await this.owner.call('rename_member', { member_id: someone.id, name });
    someone.name = name;
  }

  async add() {
    const [name, role] = [this.freeName, this.dice.pick(['adult', 'child', 'helper'])];
    if (!name) return;
    const added = { name, role, tasks: [] };
    this.people.push(added);
    if (role === 'helper') await this.giveAddress(added);
    else await this.owner.call('add_member', { name, role });
    added.id = (await person(this.owner, name)).member_id;
  }

  async giveAddress(someone = this.dice.pick(this.people)) {
    someone.address = `box-${++this.#made}@family.example`;
    await this.#saveContacts();
  }

  async giveTask(someone = this.dice.pick(this.members)) {
    someone.tasks.push(`task-${++this.#made}`);
    const busy = this.people.filter(({ tasks }) => tasks.length > 0);
    const tasks = busy.flatMap(({ name, tasks }) => tasks.map((id) => task(id, 1, [name])));
    const routine = routineOf(tasks, { people: busy.map(({ name }) => name) });
    await changeRoutines(this.owner, { routine });
  }

  async rename() {
    const name = this.freeName;
    if (name) await this.#setName(this.dice.pick(this.people), name);
  }

  async swap() {
    const [one, other] = [this.dice.pick(this.people), this.dice.pick(this.people)];
    if (one === other) return;
    const names = [one.name, other.name];
    await this.owner.refusal('rename_member', { member_id: one.id, name: other.name });
    await this.#setName(one, 'Somebody');
    await this.#setName(other, names[0]);
    await this.#setName(one, names[1]);
  }

  /** The list of contacts is saved whole, so two names can change places in one step. */
  async swapContacts() {
    const helpers = this.people.filter(({ role }) => role === 'helper');
    if (helpers.length < 2) return;
    const [one, other] = helpers;
    [one.name, other.name] = [other.name, one.name];
    await this.#saveContacts();
  }

  async remove() {
    if (this.people.length === 1) return;
    const gone = this.dice.pick(this.people.slice(1));
    await this.owner.call('remove_member', { member_id: gone.id });
    this.people = this.people.filter((each) => each !== gone);
  }

  expected() {
    const tasks = byKey(this.people, ({ name, tasks }) => tasks.map((id) => [id, [name]]));
    return {
      people: byKey(this.people, ({ id, name, role }) => [[id, `${name}, ${role}`]]),
      addresses: byKey(this.people, ({ name, address }) => (address ? [[name, address]] : [])),
      saved: tasks,
      today: tasks,
      cards: [...new Set(Object.values(tasks).flat())].sort(),
    };
  }

  async actual() {
    const { members, helpers = [] } = await this.owner.call('get_access');
    const { routine, board } = await read(this.owner);
    return {
      people: byKey([...members, ...helpers], ({ member_id, name, role }) => [
        [member_id, `${name}, ${role}`],
      ]),
      addresses: byKey(await contactsOf(this.wire), ({ name, address }) => [[name, address]]),
      saved: usesIn(await savedRoutine(this.owner)),
      today: usesIn(routine),
      cards: board.map((card) => card.person).sort(),
    };
  }
}

const MOVES = 'add add add giveTask giveTask giveAddress rename swap swapContacts remove'.split(
  ' ',
);

for (const seed of SEEDS) {
  test(`tasks and addresses stay with their people (seed ${seed})`, async (t) => {
    const { server, owner } = await serveMorning(t);
    const dice = diceOf(seed);
    const trial = new Trial(dice, owner, await Wire.to(server), await person(owner, 'Owner'));
    // The owner cannot be removed, so there is always a routine.
    await trial.giveTask();
    const made = [];
    while (made.length < STEPS) {
      made.push(dice.pick(MOVES));
      await trial[made.at(-1)]();
      const [actual, expected] = [await trial.actual(), trial.expected()];
      assert.deepEqual({ made, ...actual }, { made, ...expected });
    }
  });
}
