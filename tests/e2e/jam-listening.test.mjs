// A keyboard that Kept always hears: whose consent that takes, and what interrupts it.
import assert from 'node:assert/strict';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';

import { fakeClock } from '../support/clock.mjs';
import { Device } from '../support/device.mjs';
import { approve, assertHas, assertVerdict, noTo, proven } from '../support/household.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { readMidi } from '../support/jams/read-midi.mjs';
import { Home } from '../support/kept.mjs';
import {
  ACTIVE_SENSING,
  CLOCK,
  down,
  Keyboard,
  pedal,
  SOFT,
  SOSTENUTO,
  SUSTAIN,
  up,
} from '../support/keyboard.mjs';
import { remove } from '../support/people.mjs';
import { obeyingFileModes } from '../support/process.mjs';
import { DISK_BYTES, mountSmallDisk, needsSmallDisk } from '../support/small-disk.mjs';
import { assertNear, Studio } from '../support/studio.mjs';
import { ONE_IDEA } from '../support/tunes.mjs';
import { until } from '../support/until.mjs';

const ON = { on: true };
const OFF = { on: false };
const BLACK_KEYS = [66, 68, 70];
const EVERY = { everyMs: 20 };
/** What is played is on the disk within a second, so after this it is there or never will be. */
const WRITTEN_MS = 1500;

/** A studio whose server reads one keyboard. */
class MusicRoom extends Studio {
  /** `time` is that of a clock to stop; the other options are those of Home.serve. */
  static async open(t, { time, isPluggedIn = true, ...serving } = {}) {
    const extras = {};
    const room = await super.open(t, (home) => {
      extras.keyboard = new Keyboard(home);
      if (isPluggedIn) extras.keyboard.appear();
      if (time) extras.setClock = fakeClock(home, 'UTC', time);
      return { args: extras.keyboard.args, ...serving };
    });
    return Object.assign(room, extras);
  }

  static async listening(t, options) {
    const room = await this.open(t, options);
    await room.listen();
    await room.keyboard.connect();
    return room;
  }

  async standing() {
    return (await this.library()).listening;
  }

  untilStanding(what, fits) {
    const probe = async () => {
      const standing = await this.standing();
      return fits(standing) && standing;
    };
    return until(what, probe, EVERY);
  }

  /** The keys struck in each jam. */
  async everyKey() {
    const { jams } = await this.library();
    const keys = await Promise.all(jams.map(async (jam) => keysOf(await this.notesOf(jam))));
    return keys.sort((a, b) => a[0] - b[0]);
  }

  /** Waits for a jam that has `key` in it, and gives `{ jam, notes }`. */
  heard(key) {
    const probe = async () => {
      for (const { jam_id } of (await this.library()).jams) {
        const notes = await this.notesOf({ jam_id });
        if (keysOf(notes).includes(key)) return { jam: { jam_id }, notes };
      }
    };
    return until(`key ${key} to be heard`, probe, EVERY);
  }

  /** Plays the keys, and waits until the last has been heard. */
  async strike(...keys) {
    await this.keyboard.play(...keys);
    return this.heard(keys.at(-1));
  }

  /** Plays to a Kept that should not be listening, whether or not it has the port open. */
  async playUnheard(key) {
    this.keyboard.tryToConnect();
    await this.keyboard.play(key, key, key);
    await pause(200);
  }
}

const keysOf = (notes) => notes.map(({ key }) => key);

test('nothing is stored before consent, or after it is taken back', async (t) => {
  const room = await MusicRoom.open(t);
  const { player, keyboard } = room;
  const before = room.files();
  assert.equal((await player.call('listen_to_keyboard')).listening.on, false);
  await room.playUnheard(40);
  const refused = await player.call('listen_to_keyboard', ON);
  assertHas(refused.actions[0], { action: 'jam_listen', status: 'proposed' });
  await room.playUnheard(41);
  await player.call('execute_approved_action', noTo(refused));
  await room.playUnheard(42);
  assert.deepEqual([(await room.library()).jams, room.files()], [[], before]);

  await room.listen();
  await keyboard.connect();
  const { jam } = await room.strike(60, 62);
  const standing = await room.standing();
  assertHas(standing, { ...ON, ...jam, player: 'Owner', problem: undefined });
  assert.match(
    `${standing.given_by} ${standing.since} ${standing.keyboards}`,
    /^Owner.* 20\d\d-.*piano$/,
  );
  assertHas(await player.call('session_summary', jam), {
    from_keyboard: true,
    kind: 'midi',
    state: 'recording',
  });
  assert.deepEqual(await room.attention(), []);

  assertHas((await player.call('listen_to_keyboard', OFF)).listening, {
    ...OFF,
    jam_id: undefined,
  });
  await keyboard.play(43);
  await room.playUnheard(44);
  await room.restart();
  await room.playUnheard(45);
  assert.equal((await room.standing()).on, false);
  assert.deepEqual(await room.everyKey(), [[60, 62]]);
});

test('an adult in person switches it on at once, a child asks, and anyone switches it off', async (t) => {
  const room = await MusicRoom.open(t);
  const { home, server, player, keyboard } = room;
  const [nora, milo, kitchen] = [
    await room.join('Nora', 'child'),
    await room.join('Milo', 'child'),
    await room.join('Kitchen', 'screen'),
  ];
  async function switchOff(who) {
    assert.equal((await room.standing()).on, true);
    await who.player.call('listen_to_keyboard', OFF);
    assert.equal((await room.standing()).on, false);
  }
  assert.match(await kitchen.player.refusal('listen_to_keyboard', ON), /screen/);
  const demo = await server.connect({ demo: true });
  assert.match(await demo.refusal('listen_to_keyboard', ON), /demo/);
  assert.match(await player.refusal('listen_to_keyboard', { ...ON, player: 'Zed' }), /Zed/);

  const page = await Device.browser(server, server.signInUrl);
  proven(await player.settled(await page.tap('listen_to_keyboard', ON)));
  await switchOff(kitchen);
  proven(await player.settled(await home.call('listen_to_keyboard', ON)));
  await keyboard.connect();
  const adults = await room.strike(50);
  assertHas((await nora.library()).listening, { ...ON, jam_id: undefined });
  await nora.player.refusal('session_summary', adults.jam);
  await switchOff(milo);

  const asked = await nora.player.call('listen_to_keyboard', ON);
  assert.equal(asked.listening.on, false);
  proven(await approve(player, asked));
  await keyboard.connect();
  const { jam } = await room.strike(60);
  assertHas((await nora.library()).listening, { player: 'Nora', ...jam });
  assertHas(await nora.player.call('session_summary'), { made_by: 'Nora', ...jam });
  assert.equal((await milo.library()).listening.jam_id, undefined);
  await milo.player.refusal('list_near_misses');

  await room.listen({ player: 'Milo' });
  await keyboard.connect();
  const his = await room.strike(70);
  assert.equal((await milo.player.call('session_summary', his.jam)).made_by, 'Milo');
  assert.deepEqual(await room.everyKey(), [[50], [60], [70]]);
});

test('the skill offline pauses it, and removing the player ends it', async (t) => {
  const room = await MusicRoom.open(t);
  const { player, keyboard } = room;
  await room.join('Nora', 'child');
  await room.listen({ player: 'Nora' });
  await keyboard.connect();
  await room.strike(60);

  await player.call('set_module_offline', { module: 'jam', offline: true });
  await room.playUnheard(40);
  await player.call('set_module_offline', { module: 'jam', offline: false });
  await keyboard.connect();
  await room.strike(62);

  await remove(player, 'Nora');
  await room.playUnheard(41);
  assert.equal((await room.standing()).on, false);
  assert.deepEqual(
    (await room.everyKey()).flat().filter((key) => key < 60),
    [],
  );
});

test('the bytes of a real keyboard are read as the notes that they are', async (t) => {
  const room = await MusicRoom.listening(t);
  const { keyboard, player } = room;
  keyboard.send(55, 80, ACTIVE_SENSING, CLOCK, [0xc0, 5], pedal(7, 100));
  await pause(100);
  assert.deepEqual((await room.library()).jams, [], 'a sitting begins with a note');

  for (const bytes of [
    // Running status, with a velocity of 0 for each release.
    [0x90, 60, 101, 64, 102],
    [60, 0, 64, 0],
    // Real-time bytes may come anywhere, and leave the running status alone.
    [0x90, CLOCK, 65, ACTIVE_SENSING, 103],
    [CLOCK, 65, 0],
    // A system message ends it, so 56 is no note.
    [0xf0, 0x7e, 57, CLOCK, 58, 0xf7, 56, 80],
    [0xf2, 54, 53, 0xd0, 52, 51],
    // A status byte ends a SysEx that was cut short, and a message may come in pieces.
    [0xf0, 0x43, 50, 0x91],
    [67],
    [104],
    [0x81, 67, 64, ...pedal(SUSTAIN, 127), 0xe0, 0, 96],
    // A note that lacks its velocity is dropped.
    [0x90, 49, ...pedal(SUSTAIN, 0)],
  ]) {
    keyboard.send(bytes);
    await pause(30);
  }
  const { jam, notes } = await room.strike(72);
  assert.deepEqual(keysOf(notes), [60, 64, 65, 67, 72]);
  assert.ok(
    notes[1].end <= notes[3].start && notes[2].end <= notes[3].start,
    JSON.stringify(notes),
  );

  await player.call('control_jam', { ...jam, action: 'stop' });
  const seed = await player.call('export_seed', { ...jam, near_miss_id: 'last' });
  const exported = readMidi(await room.bytes(seed.download_url));
  assert.deepEqual(
    exported.notes.map(({ key, velocity, channel }) => [key, velocity, channel]),
    [
      [60, 101, 0],
      [64, 102, 0],
      [65, 103, 0],
      [67, 104, 1],
      [72, 80, 0],
    ],
  );
  assert.equal(exported.pedals.length, 1);
});

test('each gesture marks a moment from the port, and the black keys are no part of the playing', async (t) => {
  const room = await MusicRoom.listening(t);
  const { keyboard, player } = room;
  for (const [index, gesture] of [
    () => keyboard.tap(SOFT, 2),
    () => keyboard.tap(SOSTENUTO, 2),
    () => keyboard.tap(SUSTAIN, 3),
    async () => {
      for (const keys of [BLACK_KEYS, BLACK_KEYS]) await pause(150).then(() => keyboard.play(keys));
      await pause(150);
    },
  ].entries()) {
    const { jam } = await room.strike(40 + index);
    await gesture();
    const { notes } = await room.strike(80 + index);
    const marked = async () => (await player.call('session_summary', jam)).markers[0];
    assert.equal((await until('a mark', marked, EVERY)).kind, 'capture');
    assert.deepEqual(keysOf(notes), [40 + index, 80 + index]);
    await player.call('control_jam', { ...jam, action: 'stop' });
  }
});

test('a keyboard may come late, be unplugged with keys held, and come back', async (t) => {
  const room = await MusicRoom.open(t, { isPluggedIn: false });
  const { keyboard } = room;
  await room.listen();
  assertHas(await room.standing(), { ...ON, keyboards: [] });
  await keyboard.appear().connect();
  const { jam } = await room.strike(60);

  keyboard.send(pedal(SUSTAIN, 127), down(62, 65), [0x90, 50]);
  await pause(100);
  keyboard.unplug();
  await room.untilStanding('the keyboard to be gone', ({ keyboards }) => keyboards.length === 0);
  await pause(200);
  await keyboard.appear().connect();
  keyboard.send(80);
  await room.strike(67);
  await keyboard.connect();
  await pause(100);
  const { notes, ...later } = await room.strike(69);

  assert.deepEqual([later.jam, keysOf(notes)], [jam, [60, 62, 65, 67, 69]]);
  assert.ok(
    notes.slice(0, 3).every(({ end }) => end < notes[3].start),
    JSON.stringify(notes),
  );
  assert.ok(notes[3].end < notes[4].start, 'the pedal came up too');
  assert.deepEqual((await room.player.call('session_summary', jam)).markers, []);
});

test('two keyboards play into one sitting, each with its own running status', async (t) => {
  const home = Home.create(t);
  const [upper, lower] = ['upper', 'lower'].map((name) => new Keyboard(home, name).appear());
  const room = await MusicRoom.at(await home.serve({ args: [...upper.args, ...lower.args] }));
  await room.listen();
  await Promise.all([upper.connect(), lower.connect()]);
  for (const [keyboard, bytes] of [
    [upper, [0x90, 72]],
    [lower, [...down(48), ...pedal(7, 90)]],
    [upper, [80, 74, 80]],
    [lower, up(48)],
    [upper, [72, 0, 74, 0]],
  ]) {
    keyboard.send(bytes);
    await pause(30);
  }
  await room.heard(74);
  assert.deepEqual(
    (await room.everyKey()).map((keys) => keys.sort()),
    [[48, 72, 74]],
  );
  assert.equal((await room.standing()).keyboards.length, 2);
});

test('a kill loses at most a second, even of a held chord, and the sitting goes on', async (t) => {
  const room = await MusicRoom.listening(t);
  const { keyboard } = room;
  // Nothing is asked of the server before the kill, since an answer might make it write.
  await keyboard.play(60, 62, 64);
  await keyboard.tap(SOFT, 2);
  keyboard.send(down(65, 69, 72));
  await pause(WRITTEN_MS);
  await room.server.kill();

  await room.restart();
  const { jam, notes } = await room.heard(60);
  assert.deepEqual(keysOf(notes), [60, 62, 64, 65, 69, 72]);
  assert.ok(
    notes.slice(3).every(({ start, end }) => end - start > 0.25),
    JSON.stringify(notes),
  );
  assert.equal((await room.player.call('session_summary', jam)).markers.length, 1);

  await keyboard.connect();
  await keyboard.play(74);
  await room.restart();
  await keyboard.connect();
  const later = await room.strike(76);
  assert.deepEqual([later.jam, keysOf(later.notes).slice(6)], [jam, [74, 76]]);
  assert.ok(later.notes[5].end <= later.notes[6].start, 'the chord does not hang');
});

test('a sitting ends after 10 silent minutes, or when it is stopped or deleted', async (t) => {
  const room = await MusicRoom.listening(t, { time: '2026-10-21 19:00' });
  const { keyboard, setClock } = room;
  async function comeBackAt(time) {
    await room.server.stop();
    setClock(`2026-10-21 ${time}`);
    await room.restart();
    await keyboard.connect();
  }
  const { jam } = await room.strike(50);
  await comeBackAt('19:09');
  const [, second] = (await room.strike(51)).notes;
  assertNear(second.start, 9 * 60, 60, 'the second note at');
  setClock('2026-10-21 19:20');
  await room.untilStanding('the sitting to end', (standing) => !standing.jam_id);
  assert.equal((await room.player.call('session_summary', jam)).state, 'stopped');

  await comeBackAt('19:20');
  await room.strike(55);
  await comeBackAt('19:31');
  await room.strike(60);
  assertHas(await room.player.call('control_jam', { action: 'stop' }), { still_listening: true });
  proven((await room.delete((await room.strike(65)).jam)).receipt);
  await room.strike(70);
  assert.deepEqual(await room.everyKey(), [[50, 51], [55], [60], [70]]);
  assert.equal((await room.search({})).total, 5);
});

test('a clock that is corrected loses no note, and adds none to a jam that has stopped', async (t) => {
  const room = await MusicRoom.listening(t, { time: '2026-10-21 19:00' });
  for (const [index, time] of ['2026-12-05 19:00', '2026-10-21 18:00'].entries()) {
    const { jam } = await room.strike(50 + index);
    room.setClock(time);
    const { state } = await room.player.call('session_summary', jam);
    const next = await room.strike(60 + index);
    if (state === 'stopped') assert.notDeepEqual(next.jam, jam);
  }
  assert.deepEqual((await room.everyKey()).flat().sort(), [50, 51, 60, 61]);
});

test('a question with no jam named is about the keyboard, if that was played since', async (t) => {
  const room = await MusicRoom.listening(t);
  const { player } = room;
  const chosen = async (tool, args) => (await player.call(tool, args)).jam_id;
  const file = await room.upload('old.mid', midiFile(ONE_IDEA));
  await player.call('list_near_misses', file);
  const { jam } = await room.strike(90, 91);
  const listed = await player.call('list_near_misses');
  assert.deepEqual([listed.jam_id, listed.guesses.at(-1).kind], [jam.jam_id, 'last_played']);

  await player.call('list_near_misses', file);
  assert.equal(await chosen('session_summary'), file.jam_id);
  await room.strike(92);
  assert.equal(
    await chosen('explain_near_miss'),
    file.jam_id,
    'playing along changes no selection',
  );
  await room.strike(93);
  assert.equal(await chosen('control_jam', { action: 'keep' }), jam.jam_id);
  const newcomer = await room.server.connect();
  assert.equal((await newcomer.call('session_summary')).jam_id, jam.jam_id);
});

/** While `spoil` holds, Today and the Jam page say why; after `mend`, playing is stored again. */
async function assertSaysWhy(room, { spoil, mend, cause }) {
  spoil();
  const problem = async () => {
    room.keyboard.send(
      Array(200)
        .fill([...down(40), ...up(40)])
        .flat(),
    );
    return (await room.standing()).problem;
  };
  assert.match(await until('a problem', problem, { everyMs: 100 }), cause);
  const [item] = await until('an item on Today', async () => {
    const items = await room.attention();
    return items.length > 0 && items;
  });
  assert.match(item.text, /keyboard/);

  mend();
  await room.strike(60);
  await room.untilStanding('the problem to pass', (standing) => !standing.problem);
  assert.deepEqual(await room.attention(), []);
}

test('a folder that cannot be written is shown on Today', async (t) => {
  const room = await MusicRoom.listening(t, { wrapper: obeyingFileModes });
  const recordings = room.home.folder('data/recordings');
  await assertSaysWhy(room, {
    spoil: () => chmodSync(recordings, 0o500),
    mend: () => chmodSync(recordings, 0o700),
    cause: /permission|not allowed|may not/i,
  });
});

test(
  'a full disk is shown on Today, and spoils nothing played before',
  needsSmallDisk,
  async (t) => {
    const home = Home.create(t);
    const { wrapper, filler } = await mountSmallDisk(home);
    const keyboard = new Keyboard(home).appear();
    const create = ['token', 'create', '--name', 'Owner', '--scopes', 'read,propose,approve'];
    const token = (await home.run(create, { wrapper })).stdout.trim();
    const room = await MusicRoom.at(await home.serve({ wrapper, args: keyboard.args }), { token });
    room.keyboard = keyboard;
    await room.listen();
    await keyboard.connect();
    await room.strike(72);
    await assertSaysWhy(room, {
      spoil: () =>
        assert.throws(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES)), { code: 'ENOSPC' }),
      mend: () => rmSync(filler),
      cause: /disk is full|no space/i,
    });
    await room.heard(72);
  },
);

test('a port that may not be opened is shown on Today', async (t) => {
  const room = await MusicRoom.open(t, { wrapper: obeyingFileModes });
  chmodSync(room.keyboard.path, 0o200);
  const plan = await room.player.call('listen_to_keyboard', ON);
  assertVerdict(await approve(room.player, plan), 'done-unverified');
  const { problem } = await room.untilStanding('a problem', (standing) => standing.problem);
  assert.match(problem, /permission|not allowed|may not/i);
  assert.equal((await room.attention()).length, 1);
  await room.player.call('listen_to_keyboard', OFF);
  assert.deepEqual([(await room.standing()).problem, await room.attention()], [undefined, []]);
});
