// Audio expires only after a warning, with a receipt, and never because the clock jumped.
// KEPT_SEED replays one of the random lives, and KEPT_LIVES runs more.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';

import { fakeClock } from '../support/clock.mjs';
import { contentsOf, sha256 } from '../support/files.mjs';
import { assertHas, proven } from '../support/household.mjs';
import { dice } from '../support/jams/dice.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { wavFile } from '../support/sound.mjs';
import { DAY_MS, Studio } from '../support/studio.mjs';
import { ONE_IDEA } from '../support/tunes.mjs';
import { until } from '../support/until.mjs';
import { MON, Week } from '../support/week.mjs';

const FIRST_SEED = Number(process.env.KEPT_SEED ?? 1);
const LIVES = Number(process.env.KEPT_LIVES ?? (process.env.KEPT_SEED ? 1 : 2));
const SOUND = wavFile(ONE_IDEA, 8000);
const START = Date.UTC(2026, 9, 1, 12);
const ROUND_MS = 50;
// Half a day, so that no time is lost though a busy server misses two looks at the clock.
const STEP_DAYS = 0.5;

const clockText = (time) => new Date(time).toISOString().slice(0, 16).replace('T', ' ');
const warningDays = (period) => Math.min(7, Math.max(1, period / 4));

/** A studio with one recording, `jam`, and a clock to move. */
class Archive extends Studio {
  static async open(t, { period, now = START } = {}) {
    let setClock;
    const archive = await super.open(t, (home) => {
      setClock = fakeClock(home, 'UTC', clockText(now));
      return { args: ['--check-every', String(ROUND_MS / 1000)] };
    });
    if (period) await archive.setPeriod(period);
    return Object.assign(archive, { setClock, now, jam: await archive.upload('take.wav', SOUND) });
  }

  setPeriod(days) {
    return this.player.call('set_jam_retention', { days });
  }

  control(action, more) {
    return this.player.call('control_jam', { ...this.jam, action, ...more });
  }

  async view() {
    return (await this.library()).jams.find(({ jam_id: id }) => id === this.jam.jam_id);
  }

  /** `kept`, `warned` or `expired`. Nothing is left of an expired jam that had no moments. */
  async stage() {
    const { state, expiring } = (await this.view()) ?? { state: 'expired' };
    return state === 'expired' ? state : expiring ? 'warned' : 'kept';
  }

  /** Moves the clock at once, and gives Kept a few rounds to look at it. */
  async jump(days) {
    this.setClock(clockText((this.now += days * DAY_MS)));
    for (let round = 0; round < 2; round++) await Promise.all([pause(ROUND_MS), this.library()]);
  }

  async pass(days) {
    for (let passed = 0; passed < days; passed += STEP_DAYS) await this.jump(STEP_DAYS);
  }

  untilStage(stage) {
    return until(`it to be ${stage}`, async () => (await this.stage()) === stage, {
      everyMs: ROUND_MS,
    });
  }

  /** The recording stays as it is for all but the last step of `days`, and is then at `stage`. */
  async assertBecomes(stage, days) {
    const before = await this.stage();
    await this.pass(days - STEP_DAYS);
    assert.equal(await this.stage(), before, `${stage} before ${days} days`);
    await this.pass(STEP_DAYS);
    await this.untilStage(stage);
  }

  async assertUntouched() {
    assert.equal(await this.stage(), 'kept');
    assert.deepEqual([await this.attention(), await this.receiptsOf('jam_expire')], [[], []]);
    await this.bytes(`/api/jams/${this.jam.jam_id}/audio?from=0&to=5`);
  }
}

/** What the rules allow, in days that Kept has seen pass. */
class Model {
  age = 0;
  period = 4;
  saved = false;
  /** The age since which a warning could have stood without a break. */
  warnableSince;

  settle() {
    const isWarnable = !this.saved && this.age >= this.period - warningDays(this.period);
    this.warnableSince = isWarnable ? (this.warnableSince ?? this.age) : undefined;
  }

  get allowed() {
    if (this.warnableSince === undefined) return ['kept'];
    const isDue = this.age >= Math.max(this.period, this.warnableSince + warningDays(this.period));
    return ['kept', 'warned', ...(isDue ? ['expired'] : [])];
  }
}

async function live(t, seed) {
  const luck = dice(seed);
  const model = new Model();
  const archive = await Archive.open(t, { period: model.period });
  const moves = {
    pass() {
      model.age += STEP_DAYS;
      return archive.pass(STEP_DAYS);
    },
    forward: () => archive.jump(45),
    back: () => archive.jump(-45),
    restart: () => archive.restart(),
    save() {
      model.saved = !model.saved;
      return archive.control(model.saved ? 'save' : 'unsave');
    },
    period() {
      model.period = luck.pick([2, 4, 8]);
      return archive.setPeriod(model.period);
    },
  };
  const log = [];
  let stage;
  while (stage !== 'expired') {
    const isWindingUp = log.length >= 20;
    const calm = model.saved ? 'save' : 'pass';
    log.push(isWindingUp ? calm : luck.pick(['pass', 'pass', 'pass', ...Object.keys(moves)]));
    await moves[log.at(-1)]();
    model.settle();
    if (log.at(-1) === 'restart') await archive.jump(0);
    stage = await archive.stage();
    const story = `${stage} at ${JSON.stringify(model)} after ${log.join(', ')}`;
    assert.ok(model.allowed.includes(stage) && log.length < 60, story);
  }
  const receipts = await archive.receiptsOf('jam_expire');
  assert.equal(receipts.length, 1);
  proven(await archive.player.settled(receipts[0]));
}

// These spend their time waiting for Kept to look at the clock, so they overlap well.
describe('expiry', { concurrency: 5 }, () => {
  test('a shorter period does not bring forward the day that a warning named', async (t) => {
    const archive = await Archive.open(t, { period: 8 });
    await archive.assertBecomes('warned', 6);
    await archive.setPeriod(1);
    await archive.assertBecomes('expired', 2);
  });

  test('nothing expires offline, and "save" with no jam in hand saves the warned one', async (t) => {
    const archive = await Archive.open(t, { period: 2 });
    const { player } = archive;
    await archive.assertBecomes('warned', 1);
    await player.call('set_module_offline', { module: 'jam', offline: true });
    archive.setClock(clockText((archive.now += 1.25 * DAY_MS)));
    await pause(4 * ROUND_MS);
    assert.deepEqual(await archive.receiptsOf('jam_expire'), []);
    archive.setClock(clockText((archive.now -= 1.25 * DAY_MS)));
    await player.call('set_module_offline', { module: 'jam', offline: false });

    await archive.play(ONE_IDEA);
    assert.match((await player.call('control_jam', { action: 'save' })).speech, /take is kept/);
    assert.equal((await archive.view()).saved, true);
  });

  test('audio expires after 30 days with a week of warning, and MIDI and moments stay', async (t) => {
    const archive = await Archive.open(t);
    const { jam, player } = archive;
    const keys = await archive.upload('keys.mid', midiFile(ONE_IDEA));
    const seed = await player.call('export_seed', jam);
    await player.settled(seed);
    await archive.control('keep', { t: 5 });
    assert.equal((await archive.view()).expires_at, '2026-10-31T12:00:00Z');

    await archive.assertBecomes('warned', 23);
    const [warning, ...others] = await archive.attention();
    assert.match(warning.text, /take\.wav/);
    assert.deepEqual([others, await archive.receiptsOf('jam_expire')], [[], []]);
    await archive.assertBecomes('expired', 7);

    const [receipt, ...more] = await archive.receiptsOf('jam_expire');
    proven(await player.settled(receipt));
    assert.deepEqual([more, await archive.attention()], [[], []]);
    const { moments, expires_at: expiresAt } = await player.call('session_summary', jam);
    assert.deepEqual(
      [moments.length, expiresAt],
      [2, undefined],
      'the export, and what was only marked',
    );
    assert.ok(moments.every(({ path }) => existsSync(path)));
    assert.deepEqual(await archive.bytes(seed.download_url), readFileSync(seed.path));
    assert.ok(!contentsOf(archive.home.data).includes(sha256(SOUND)));
    const midi = await player.call('session_summary', keys);
    assertHas(midi, { state: 'stopped', expires_at: undefined, expiring: undefined });
    assert.equal(midi.near_misses.length, 1);
  });

  test('a recording made while the clock was 45 days behind has its whole period', async (t) => {
    const archive = await Archive.open(t, { period: 4, now: START - 45 * DAY_MS });
    await archive.jump(45);
    await archive.restart();
    await archive.jump(0);
    await archive.assertUntouched();
    assert.equal((await archive.view()).expires_at, '2026-10-05T12:00:00Z');
    await archive.assertBecomes('warned', 3);
    await archive.assertBecomes('expired', 1);
  });

  test('a jump forward and back counts for nothing, before the warning or after it', async (t) => {
    const archive = await Archive.open(t, { period: 4 });
    await archive.pass(1);
    for (const days of [400, -400, -400, 400, 2]) await archive.jump(days);
    await archive.assertUntouched();
    await archive.assertBecomes('warned', 2);
    for (const days of [400, -400]) await archive.jump(days);
    assert.equal(await archive.stage(), 'warned');
    await archive.assertBecomes('expired', 1);
  });

  test('a saved recording never expires, and is warned of afresh once it is let go', async (t) => {
    const archive = await Archive.open(t, { period: 2 });
    await archive.assertBecomes('warned', 1);
    await archive.control('save');
    assertHas(await archive.view(), { saved: true, expires_at: undefined });
    await archive.pass(3);
    await archive.assertUntouched();

    await archive.control('unsave');
    await archive.untilStage('warned');
    await archive.assertBecomes('expired', 1);
  });

  test('a longer period takes a warning back, and a shorter one still gives one', async (t) => {
    const archive = await Archive.open(t, { period: 2 });
    const adult = await archive.server.connect({ scopes: 'read,propose,approve' });
    assert.ok(!adult.tools.has('set_jam_retention'));
    await archive.assertBecomes('warned', 1);
    await archive.setPeriod(8);
    await archive.jump(0);
    await archive.assertUntouched();
    await archive.assertBecomes('warned', 5);

    await archive.setPeriod(0);
    await archive.pass(3);
    await archive.assertUntouched();
    assert.equal((await archive.view()).expires_at, undefined);
    await archive.setPeriod(1);
    await archive.untilStage('warned');
    await archive.assertBecomes('expired', 1);
  });

  test("the warning reaches each adult's phone, once", needsNtfy, async (t) => {
    const [week, ntfy] = await Promise.all([Week.from(t, MON, '12:00'), startNtfy(t)]);
    await week.pairPhones(ntfy);
    await week.call('set_jam_retention', { days: 2 });
    await week.wire.send('POST', '/api/jams?consent=yes&name=Serenade.wav', SOUND);
    await week.linger();
    week.goTo('2026-10-20', '12:00');
    assertHas(await week.untilShown(/Serenade/), { page: 'jam', notice_kind: 'recording' });
    for (const adult of ['Priya', 'Tom']) await week.untilPush(adult, /Serenade/);
    week.setTime('15:00');
    await week.linger();
    assert.equal((await week.pushes('Tom', /Serenade/)).length, 1);
    assert.deepEqual(await week.pushes('Gran'), []);
  });

  for (let seed = FIRST_SEED; seed < FIRST_SEED + LIVES; seed++)
    test(`random life ${seed} of clock moves, restarts and changes of mind`, (t) => live(t, seed));
});
