// Mixed work for a household, and a notebook of all that Kept acknowledged along the way.
import assert from 'node:assert/strict';
import { join } from 'node:path';

import { textOf } from '../support/client.mjs';
import { changeRoutines, EVERY_DAY, familyTasks, taskIn } from '../support/departure.mjs';
import { Family, indexOf, LATE_TRAIN, PICKUP, TOM_BUSY } from '../support/family.mjs';
import { readTree, writeTree } from '../support/files.mjs';
import { backUpPhotos, taskOf, tidyDownloads, yesTo } from '../support/household.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';

const FILES_AT_ONCE = 8;
const PHOTO_NAMES = 64;
const MORNING = {
  name: 'School morning',
  people: ['Tom', 'Nora'],
  things: ['bathroom'],
  days: EVERY_DAY,
  start: '07:15',
  deadline: '08:00',
};

export class Workload {
  /** Receipt id: its last verdict that Kept gave. */
  receipts = new Map();
  /** The arguments of each approval, with `isAcknowledged` once Kept answered it. */
  approvals = [];
  /** Mail address: the approval of the one message for it. */
  messages = new Map();
  downloads = new Set();
  plans = new Set();
  routineVersion = 0;
  jamSeconds = 0;
  calls = 0;
  #made = 0;

  /** `scope` has an `after(cleanup)`, as a test's context has. */
  static async begin(scope, home) {
    const work = new Workload();
    const family = await Family.serve(scope, { home });
    Object.assign(work, { family, home, smtp: await startSmtp(scope) });
    for (const name of ['Photos', 'Downloads']) {
      await family.call('grant_folder', { path: home.folder(name) });
    }
    await family.call('grant_folder', { path: home.folder('Backup'), role: 'backup' });
    await family.connect(work.smtp.connection());
    await family.setEvents([PICKUP, TOM_BUSY]);
    await changeRoutines(family.owner, { routine: { ...MORNING, tasks: familyTasks() } });
    work.wire = family.wire;
    return work;
  }

  /** Each does one piece of work. They may run side by side, but none beside itself. */
  get jobs() {
    return [this.tidy, this.backUp, this.askForHelp, this.editRoutine, this.play, this.look].map(
      (job) => job.bind(this),
    );
  }

  async call(name, args) {
    const result = await this.wire.tool(name, args);
    assert.ok(!result.isError, `${name}: ${textOf(result)}`);
    this.calls++;
    return result.structuredContent;
  }

  async follow({ receipt_id, verdict = 'running' }) {
    this.receipts.set(receipt_id, verdict);
    if (verdict !== 'running') return verdict;
    return this.follow(await this.call('get_receipt', { receipt_id, wait_ms: 25_000 }));
  }

  async approve(plan, index, onAsking = () => {}) {
    this.plans.add(plan.plan_id);
    const approval = { args: { ...yesTo(plan, index), wait_ms: 0 } };
    this.approvals.push(approval);
    onAsking(approval);
    const started = await this.call('execute_approved_action', approval.args);
    approval.isAcknowledged = true;
    approval.verdict = await this.follow(started);
    return approval.verdict;
  }

  async tidy() {
    const names = Array.from({ length: FILES_AT_ONCE }, () => `bill-${++this.#made}.pdf`);
    writeTree(this.home.path('Downloads'), Object.fromEntries(names.map((name) => [name, name])));
    for (const name of names) this.downloads.add(name);
    const plan = await this.call('run_task', { ...taskOf(tidyDownloads), wait_ms: 25_000 });
    assert.equal(await this.approve(plan), 'done-and-proven');
  }

  async backUp() {
    const edit = () => [`photo-${++this.#made % PHOTO_NAMES}.jpg`, `${this.#made} `.repeat(2000)];
    const photos = this.home.path('Photos');
    writeTree(photos, Object.fromEntries(Array.from({ length: FILES_AT_ONCE }, edit)));
    const started = await this.call('run_task', { ...taskOf(backUpPhotos), wait_ms: 0 });
    assert.equal(await this.follow(started), 'done-and-proven');
    assert.deepEqual(readTree(join(this.home.root, 'Backup/Photos')), readTree(photos));
  }

  /** Each question goes to a new address, so the mail server can count how often it was sent. */
  async askForHelp() {
    await this.call('prepare_recovery_context', { clear: true });
    const number = ++this.#made;
    const address = `helper-${number}@family.example`;
    const helper = { name: `Helper ${number}`, via: 'email', address, backup: true };
    const reply = await this.wire.send('POST', '/api/contacts', { contacts: [helper] });
    assert.equal(reply.status, 200, reply.text);
    await this.call('prepare_recovery_context', LATE_TRAIN);
    const plan = await this.call('propose_recovery_plan');
    const ask = indexOf(plan, 'message', { purpose: 'ask' });
    const verdict = await this.approve(plan, ask, (sent) => this.messages.set(address, sent));
    assert.equal(verdict, 'done-unverified');
  }

  async editRoutine() {
    const version = ++this.#made;
    const tasks = familyTasks();
    tasks[0].label = `Lunches ${version}`;
    const plan = await this.call('draft_routine', { routine: { ...MORNING, tasks } });
    assert.equal(await this.approve(plan), 'done-and-proven');
    this.routineVersion = version;
  }

  async storedRoutineVersion() {
    return Number(taskIn(await this.call('read_departure'), 'lunches').label.split(' ')[1]) || 0;
  }

  /** One more second of a jam that is kept to five minutes. */
  async play() {
    if (this.jamSeconds >= 300) {
      const finished = this.jam;
      [this.jam, this.jamSeconds] = [undefined, 0];
      await this.call('control_jam', { ...finished, action: 'stop' });
    }
    this.jam ??= { jam_id: (await this.call('start_session', { consent: true })).jam_id };
    const start = this.jamSeconds;
    const notes = [0, 4, 7].map((step) => ({ start, duration: 1, pitch: 48 + step + (start % 5) }));
    await this.call('ingest_timeline', { ...this.jam, notes, until: start + 1 });
    this.jamSeconds = start + 1;
    await this.call('list_near_misses', this.jam);
  }

  /** As a page or an assistant would, in a session that it never ends. */
  async look() {
    const session = await this.wire.session();
    assert.ok(!(await session.tool('get_today')).isError);
    await this.call('list_receipts');
    const said = await this.wire.send('POST', '/api/say', { text: 'what do I need to know' });
    assert.equal(said.status, 200, said.text);
  }
}
