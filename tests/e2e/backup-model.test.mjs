// Random lives of a folder and two disks, against a plain model. KEPT_SEED replays one, and
// KEPT_LIVES runs more.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';

import { withFaults } from '../support/backups.mjs';
import { fakeClock } from '../support/clock.mjs';
import { corrupt, listFiles, readTree, removeTree, writeTree } from '../support/files.mjs';
import { dice } from '../support/jams/dice.mjs';
import { Home } from '../support/kept.mjs';

const FIRST_SEED = Number(process.env.KEPT_SEED ?? 1);
const LIVES = Number(process.env.KEPT_LIVES ?? (process.env.KEPT_SEED ? 1 : 4));
const NIGHTS = 24;
const NAMES = ['a', 'b', 'c', 'd e', 'é'];
const PROVEN = 'done-and-proven';

class Life {
  /** For each disk, its proven runs: { day, files }. */
  runs = [[], []];
  /** Whether it has been harmed, after which a restore may fail but must not lie. */
  isHarmed = [false, false];
  disk = 0;
  day = 0;
  log = [];

  constructor(t, seed) {
    this.dice = dice(seed);
    this.home = Home.create(t);
    this.source = this.home.folder('Photos', { keep: 'so that it is never empty' });
    this.copy = this.home.path('usb/Photos');
    this.setClock = fakeClock(this.home, 'UTC', `${this.date()} 12:00`);
    this.home.folder('usb');
    this.home.folder('shelf');
  }

  date(day = this.day) {
    return new Date(Date.UTC(2026, 0, 1 + day)).toISOString().slice(0, 10);
  }

  /** Clears the way for a file there, so files and folders take each other's names. */
  freePath() {
    const path = Array.from({ length: this.dice.whole(1, 3) }, () => this.dice.pick(NAMES)).join(
      '/',
    );
    for (let up = dirname(path); up !== '.'; up = dirname(up)) {
      if (listFiles(this.source).includes(up)) fs.rmSync(join(this.source, up));
    }
    fs.rmSync(join(this.source, path), { recursive: true, force: true });
    fs.mkdirSync(dirname(join(this.source, path)), { recursive: true });
    return path;
  }

  edit() {
    const { pick, whole } = this.dice;
    const act = pick([
      'write',
      'write',
      'write',
      'edit',
      'edit',
      'delete',
      'rename',
      'rename folder',
      'link',
    ]);
    const to = act === 'edit' || act === 'delete' ? undefined : this.freePath();
    const from = pick(listFiles(this.source).filter((path) => path !== 'keep'));
    const at = (path) => join(this.source, path);
    const bytes = `${whole(0, 12)} `.repeat(pick([1, 1, 9000]));
    this.log.push(`${act} ${from} ${to}`);
    if (act === 'write') writeTree(this.source, { [to]: bytes });
    else if (!from) return;
    else if (act === 'edit') fs.writeFileSync(at(from), bytes);
    else if (act === 'delete') fs.rmSync(at(from));
    else if (act === 'link') fs.linkSync(at(from), at(to));
    else if (act === 'rename' || dirname(from) === '.' || to.startsWith(`${dirname(from)}/`))
      fs.renameSync(at(from), at(to));
    else fs.renameSync(at(dirname(from)), at(to));
  }

  swapDisks() {
    for (const [from, to] of [
      ['usb', 'hand'],
      ['shelf', 'usb'],
      ['hand', 'shelf'],
    ]) {
      fs.renameSync(this.home.path(from), this.home.path(to));
    }
    this.disk = 1 - this.disk;
    this.log.push(`disk ${this.disk}`);
  }

  harm() {
    const within = this.dice.pick(['', '', '.kept/versions', '.kept/catalogue']);
    const path = this.dice.pick(listFiles(join(this.copy, within)));
    if (!path) return;
    const file = join(this.copy, within, path);
    const how = this.dice.chance(0.6) && fs.statSync(file).size > 0 ? corrupt : fs.rmSync;
    how(file);
    this.isHarmed[this.disk] = true;
    this.log.push(`${how.name} ${within}/${path}`);
  }

  async backUp() {
    const { chance, whole, pick } = this.dice;
    const faults = chance(0.35) ? { killAt: whole(1, 22) } : chance(0.12) ? { free: 215_000 } : {};
    const wrongClock =
      chance(0.12) && this.runs[this.disk].length > 1 && pick(['2037-06-01', '1985-01-01']);
    if (wrongClock) this.setClock(`${wrongClock} 12:00`);
    const flags = ['--json', '--new-disk', ...(chance(0.5) ? ['--accept-changes'] : [])];
    const ended = await this.home.run(
      ['backup', this.source, this.copy, ...flags],
      withFaults(this.home, faults),
    );
    this.setClock(`${this.date()} 12:00`);
    const receipt = ended.signal ? undefined : JSON.parse(ended.stdout);
    this.log.push(
      `${this.date()} back up ${JSON.stringify({ ...faults, wrongClock })}: ${receipt?.steps[0].summary}`,
    );
    if (receipt && !faults.free)
      assert.ok(receipt.verdict === PROVEN || receipt.steps[0].evidence.held > 0);
    if (receipt?.verdict !== PROVEN) return;
    const files = readTree(this.source);
    for (const [path, bytes] of Object.entries(files)) {
      if (!this.isHarmed[this.disk])
        assert.equal(fs.readFileSync(join(this.copy, path), 'utf8'), bytes);
    }
    const run = { day: wrongClock ? undefined : this.day, files };
    if (!wrongClock) this.runs[this.disk].push(run);
    await this.restores(run);
  }

  /** Whether a computer with only the disk gets that run back. It must never be proven otherwise. */
  async restores({ day, files }) {
    const [data, out] = ['other data', 'out'].map((name) => this.home.path(name));
    removeTree(out);
    removeTree(join(data, 'catalogues'));
    const asOf = day === undefined ? [] : ['--as-of', this.date(day)];
    const { stdout } = await this.home.run([
      'restore',
      this.copy,
      out,
      ...asOf,
      '--data',
      data,
      '--json',
    ]);
    const isProven = JSON.parse(stdout).verdict === PROVEN;
    if (isProven) assert.deepEqual(readTree(out), files, `as of ${asOf}`);
    if (!this.isHarmed[this.disk]) assert.ok(isProven, stdout);
    return isProven && isDeepStrictEqual(readTree(out), files);
  }

  async check(isThorough) {
    const args = JSON.stringify({ task: 'is my backup still good?', detail: true });
    const { steps } = JSON.parse(
      (await this.home.run(['call', 'run_task', args, '--json'])).stdout,
    );
    const isGood = steps.some(({ verified }) => verified);
    this.log.push(`check: ${steps[0].summary}`);
    if (!this.isHarmed[this.disk] && this.runs[this.disk].length > 0) assert.ok(isGood);
    if (!isGood && !isThorough) return;
    const runs = this.dice.shuffled(this.runs[this.disk]);
    for (const run of isThorough || this.isHarmed[this.disk] ? runs : runs.slice(0, 1)) {
      assert.ok(
        (await this.restores(run)) || !isGood,
        `still good, but not as of ${this.date(run.day)}`,
      );
    }
  }

  async live() {
    const { chance, whole } = this.dice;
    for (; this.day < NIGHTS; this.day++) {
      this.setClock(`${this.date()} 12:00`);
      for (let edits = whole(1, 5); edits > 0; edits--) this.edit();
      if (chance(0.15)) this.swapDisks();
      if (this.day > NIGHTS / 2 && chance(0.25)) this.harm();
      await this.backUp();
      if (chance(0.25)) await this.check(false);
    }
    for (let disks = 0; disks < 2; disks++) {
      await this.check(true);
      this.swapDisks();
    }
    assert.equal((await this.home.json(['receipts', 'verify'])).ok, true);
  }
}

for (let seed = FIRST_SEED; seed < FIRST_SEED + LIVES; seed++) {
  test(`every proven run restores, and "still good" is true: seed ${seed}`, async (t) => {
    const life = new Life(t, seed);
    try {
      await life.live();
    } catch (error) {
      t.diagnostic(life.log.join('\n'));
      throw error;
    }
  });
}
