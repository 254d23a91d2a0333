// What a child or a shared screen can read is decided by the server, whichever way they ask.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { report } from '../support/departure.mjs';
import { Device } from '../support/device.mjs';
import { backupsBy, indexOf, LATE_TRAIN, PICKUP, rule, TOM_BUSY } from '../support/family.mjs';
import { numberedFiles, writeTree } from '../support/files.mjs';
import {
  approve,
  ask,
  assertHas,
  idsOf,
  noTo,
  propose,
  proven,
  step,
  taskOf,
  tidyDownloads,
} from '../support/household.mjs';
import { vcalendar } from '../support/ical.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { Studio } from '../support/studio.mjs';
import { ONE_IDEA, timelineNotes, TWO_IDEAS } from '../support/tunes.mjs';
import { allDay, eventOn, FRI, THU, TUE, WED, Week } from '../support/week.mjs';
import { rpc, toolCall } from '../support/wire.mjs';

/** Each of these is in one thing of the adults', and is never part of a question. */
const SECRETS = {
  'a title': /Oncology|Redundancy|Anniversary/i,
  'a place': /Harley|Boardroom/i,
  'a jam': /Serenade/i,
  'a file name': /Quillfeather|Marchbanks/i,
  "a folder's path": /kept-\w+\/(Photos|Downloads|USB disk|Calendars)/,
};

const ASKERS = {
  "a child's browser": (week) => week.browser('Milo'),
  "a child's token": (week) =>
    Device.speaker(week.server, { member: 'Milo', scopes: 'read,propose' }),
  'a screen': (week) => week.browser('Kitchen'),
};

const SENTENCES = [
  ...['what do I need to know', "what's on today", "what's on tomorrow", 'did that work'],
  ...['what have you done this week', 'what did I just walk past', 'take me back', 'export that'],
  ...[
    'is my backup still good',
    "what's in Downloads",
    'I deleted the ring photo',
    'the other one',
  ],
  ...['the cheaper one', 'yes', 'no', 'undo that', 'finish the tidy-up', 'delete that jam'],
  ...['turn off the nightly backup', 'Priya is 40 minutes late'],
  ...['check the week', "who's picking up?", 'Priya will take Milo on Thursday'],
];

const letters = Object.fromEntries(
  Object.entries(numberedFiles(60, { extension: 'pdf' })).map(([name, bytes]) => [
    `Marchbanks-${name}`,
    bytes,
  ]),
);

/** The adults use every skill, and it gives the ids of what they made. */
async function adultsAtWork(t) {
  const week = await Week.from(t, TUE, '14:50');
  const { owner } = week;
  await week.saveMorning();

  await week.plugIn({ 'ring-Quillfeather.jpg': 'a ring', 'beach.jpg': 'sand', ...letters });
  await week.grant('Downloads', letters);
  const backup = await ask(owner, 'back up Photos');
  proven(await approve(owner, await week.call('run_task', { task: 'back up Photos every night' })));
  rmSync(join(week.photos, 'ring-Quillfeather.jpg'));
  const restore = await week.call('run_task', { task: 'restore ring' });
  const tidy = await propose(owner, tidyDownloads);
  writeTree(week.copy, { 'ring-Quillfeather.jpg': 'damaged' });
  await owner.settled(await week.call('check_receipt'));

  const studio = await Studio.at(week.server);
  const jam = await studio.upload('Serenade.mid', midiFile(TWO_IDEAS));
  const seed = await week.call('export_seed', jam);
  proven(await owner.settled(seed));
  await week.call('resume_near_miss', jam);

  await week.setContacts([
    ...backupsBy('sms', (name) => `+4477009001${name.length}0`),
    { name: 'Family', via: 'sms', address: '+447700900999', everyone: true },
  ]);
  await week.setProfile({
    places: [{ name: 'School' }, { name: 'Harley Street' }],
    trips: [{ to: 'Harley Street', minutes: 30, who: 'Priya' }],
    rules: [rule('Anniversary', { people: ['Priya', 'Tom'], flexibility: 'protected' })],
  });
  await week.setEvents([
    eventOn(TUE, 'Priya Oncology', '15:10', '15:25', 'LOCATION:Harley Street'),
    PICKUP,
    eventOn(TUE, 'Dinner', '18:30', '19:00'),
    eventOn(TUE, 'Anniversary drinks', '21:00', '22:00'),
    eventOn(WED, 'Priya Oncology delivery', '10:00', '11:00'),
    eventOn(THU, 'Take Milo to the dentist', '10:30', '11:00'),
    eventOn(THU, 'Priya Oncology', '10:00', '12:00', 'LOCATION:Harley Street'),
    eventOn(THU, 'Priya Redundancy call', '11:30', '12:30'),
    allDay('Tom in Denver: Redundancy talks', THU, FRI),
  ]);
  const meeting = eventOn(WED, 'Redundancy talk', '07:45', '09:00', 'LOCATION:Boardroom');
  const folder = week.home.folder('Calendars', { 'work.ics': vcalendar([meeting]) });
  await week.connect({
    kind: 'ics_file',
    name: 'Work',
    url: `${folder}/work.ics`,
    people: ['Tom'],
  });
  const away = { days: [{ who: ['Tom'], state: 'away' }] };
  await approve(owner, await week.call('draft_week', away));
  const reminder = { text: 'Ring Oncology', time: '20:00' };
  await approve(owner, await week.call('draft_message', reminder));
  await week.context(LATE_TRAIN);
  const delay = await week.call('propose_recovery_plan');
  await approve(owner, delay, indexOf(delay, 'message'));
  await week.linger();

  return {
    week,
    jam,
    seed,
    backup,
    runs: (await week.call('get_week')).days.flatMap(({ runs }) => runs),
    problems: (await week.call('get_week')).problems,
    plans: [restore, tidy, delay],
    receipts: (await week.receipts()).map(({ receipt_id }) => ({ receipt_id })),
    events: (await week.events()).map(({ event_id }) => event_id),
    cursors: [backup.steps[0].evidence.next_cursor, tidy.actions[0].preview.next_cursor],
  };
}

/** The arguments to try with each tool: those that read come first. */
function questionsAbout({ jam, plans, receipts, events, cursors, runs, problems }) {
  const actions = plans.map((plan) => idsOf(plan));
  const eachEvent = events.map((event) => ({ event }));
  const jams = [{}, jam];
  return {
    get_household: [{}],
    get_today: ['today', 'tomorrow', 'week'].map((view) => ({ view })),
    read_departure: [{}],
    recovery_choices: [{}],
    get_routines: [{}],
    get_calendar_events: [{}, { days: 7 }, { query: 'Priya' }],
    get_week: [{}, { events: true }],
    get_user_constraints: [{}],
    get_travel_status: [{}],
    get_delivery_status: [{}],
    find_pickup_options: [{}],
    find_alternatives: [{}, { event: 'Priya' }, { event: 'nothing like it' }, ...eachEvent],
    list_plans: [{}, ...plans.map(({ plan_id }) => ({ plan_id }))],
    list_receipts: [{ limit: 100 }],
    get_receipt: receipts,
    get_backups: [{}, { backup_id: 1 }],
    get_page: cursors.map((cursor) => ({ cursor })),
    check_receipt: [{}, ...receipts].map((args) => ({ ...args, wait_ms: 5000 })),
    verify_action_status: actions,
    session_summary: jams,
    list_near_misses: jams,
    explain_near_miss: jams,
    resume_near_miss: jams,
    export_seed: jams,
    search_jams: [{}, { find: 'recurring' }, { player: 'Tom' }, { ...jam, find: 'similar' }],
    listen_to_keyboard: [{}, { on: false }],
    ingest_timeline: [{ ...jam, markers: [{ t: 1 }] }],
    start_session: [
      { consent: true, ...jam },
      { consent: true, path: 'Photos/beach.jpg' },
    ],
    control_jam: ['keep', 'stop', 'delete'].map((action) => ({ ...jam, action })),
    propose_recovery_plan: [{}],
    find_recovery_options: [{}, actions.at(-1)],
    draft_event: [
      ...events.map((event_id) => ({ event_id, start: '22:30' })),
      ...events.map((event_id) => ({ event_id, cancel: true })),
      { title: 'Priya and Tom at the park', date: THU, start: '10:00' },
    ],
    draft_week: [
      ...events.map((event) => ({ readings: [{ event, sense: 'nothing' }] })),
      ...problems.map(({ problem_id }) => ({ dismiss: [problem_id] })),
    ],
    draft_cover: [{}, ...runs.map(({ run_id }) => ({ run_ids: [run_id], assign: 'Priya' }))],
    draft_message: [{ to: 'Priya', text: 'Hello' }],
    prepare_recovery_context: [
      {},
      { ...LATE_TRAIN, delay_minutes: 400 },
      ...eachEvent.map((args) => ({ ...args, kind: 'meeting_overrun', delay_minutes: 30 })),
    ],
    draft_update: [{ changes: { deadline: '08:10' } }],
    draft_routine: [{ add_days_off: [{ from: WED }] }],
    run_task: [
      ...['restore ring', 'tidy Downloads', "what's in Photos", 'back up Photos', 'check the disk'],
      'is that backup still good?',
    ].map((task) => ({ task, wait_ms: 5000 })),
    report_outcome: [{ outcome: 'collected' }, { ...actions.at(-1), outcome: 'done' }],
    undo_action: [{}, ...actions],
    finish_action: actions,
    stop_work: receipts,
    execute_approved_action: plans.map((plan) => noTo(plan)),
  };
}

/** The secrets in `answers`, a list of [question, reply], each with where it came out. */
const leaksIn = (answers) =>
  answers.flatMap(([question, { text }]) =>
    Object.entries(SECRETS)
      .filter(([, pattern]) => pattern.test(text))
      .map(([what, pattern]) => {
        const at = text.search(pattern);
        return `${question} gave ${what}: ${text.slice(Math.max(0, at - 70), at + 40)}`;
      }),
  );

for (const [who, signIn] of Object.entries(ASKERS)) {
  test(`${who} learns nothing of the adults'`, async (t) => {
    const made = await adultsAtWork(t);
    const { week, jam, seed, backup, plans, receipts } = made;
    const asker = await signIn(week);
    const { wire } = asker;
    const send = async (method, params) => [
      `${method} ${JSON.stringify(params)}`,
      await wire.post(rpc(method, params)),
    ];
    const listed = async (kind) => (await wire.post(rpc(`${kind}/list`))).json.result[kind];

    await t.test("sees their own and shared events, and that the others' are busy", async () => {
      const { events } = await asker.tap('get_calendar_events');
      assert.deepEqual(
        events.map(({ title }) => title),
        ['Busy', 'Pick up Milo', 'Dinner', 'Busy', 'Busy', 'Busy'],
      );
      assert.equal(events[0].start, `${TUE}T14:10:00Z`);
      assert.ok(events.every(({ title, place }) => title !== 'Busy' || !place));
    });

    await t.test('has folders without paths, and no schedules or notices', async () => {
      const { folders } = await asker.tap('get_household');
      assert.ok(folders.length > 0 && folders.every(({ name, path }) => name && !path));
      assert.deepEqual((await asker.tap('get_today')).schedules, []);
      assert.deepEqual((await asker.tap('prepare_recovery_context')).notices, []);
    });

    await t.test("is told that the adults' plans and receipts are theirs", async () => {
      for (const [tool, args] of [
        ['get_receipt', { receipt_id: backup.receipt_id }],
        ['list_plans', { plan_id: plans[0].plan_id }],
        ['verify_action_status', idsOf(plans[1])],
      ])
        assert.equal((await asker.error(tool, args)).code, 'adults_only', tool);
      assert.deepEqual((await asker.tap('list_plans')).plans, []);
    });

    await t.test('cannot play or fetch their jam', async () => {
      const route = `/api/jams/${jam.jam_id}`;
      for (const path of [route, `${route}/audio?from=0&to=2`, seed.download_url]) {
        assert.equal((await week.wire.get(path)).status, 200, path);
        assert.ok([403, 404].includes((await wire.get(path)).status), path);
      }
      const clip = rpc('resources/read', { uri: `kept://clip/${jam.jam_id}/0-2` });
      assert.ok((await week.wire.post(clip)).json.result);
      assert.ok((await wire.post(clip)).json.error);
      for (const tool of ['list_near_misses', 'explain_near_miss', 'resume_near_miss'])
        await asker.refusal(tool, jam);
      const library = await wire.post(rpc('resources/read', { uri: 'kept://jam' }));
      assert.ok(!library.text.includes(jam.jam_id), library.text);
    });

    await t.test('through any resource, prompt, completion or route', async () => {
      const uris = [
        ...(await listed('resources')).map(({ uri }) => uri).filter((uri) => /^kept:/.test(uri)),
        ...receipts.map(({ receipt_id }) => `kept://receipts/${receipt_id}`),
        ...['Photos/', 'Downloads/', 'Calendars/family.ics'].map((path) => `kept://files/${path}`),
      ];
      const answers = [await send('resources/list', {})];
      for (const uri of uris) answers.push(await send('resources/read', { uri }));
      for (const { name } of await listed('prompts'))
        answers.push(await send('prompts/get', { name, arguments: { folder: 'Photos' } }));
      for (const name of ['folder', 'path']) {
        answers.push(
          await send('completion/complete', {
            ref: { type: 'ref/resource', uri: 'kept://files/{folder}/{+path}' },
            argument: { name, value: '' },
            context: { arguments: { folder: 'Photos' } },
          }),
        );
      }
      for (const route of ['session', 'connections', 'model', 'oauth/clients', 'jams', 'push'])
        answers.push([route, await wire.get(`/api/${route}`)]);
      answers.push(['metrics', await wire.get('/metrics')]);
      assert.deepEqual(leaksIn(answers), []);
    });

    await t.test('through any tool', async () => {
      const questions = questionsAbout(made);
      const tools = (await listed('tools')).map(({ name }) => name);
      assert.deepEqual(tools.sort(), Object.keys(questions).sort(), 'every tool is tried');
      const answers = [];
      // Twice, as the first round leaves plans and receipts of their own to read.
      for (const [name, tries] of [...Object.entries(questions), ...Object.entries(questions)]) {
        for (const args of tries)
          answers.push([`${name} ${JSON.stringify(args)}`, await wire.post(toolCall(name, args))]);
      }
      assert.deepEqual(leaksIn(answers), []);
    });

    await t.test('by asking aloud', async () => {
      const answers = [];
      for (const text of SENTENCES)
        answers.push([text, await wire.send('POST', '/api/say', { text })]);
      assert.deepEqual(leaksIn(answers), []);
    });

    await t.test('while an adult still sees it all', async () => {
      const seen = JSON.stringify([
        await week.tom.tap('get_calendar_events'),
        await week.tom.tap('session_summary', jam),
        await week.tom.tap('get_receipt', { receipt_id: backup.receipt_id }),
      ]);
      for (const pattern of Object.values(SECRETS)) assert.match(seen, pattern);
    });
  });
}

test("what is a child's own", async (t) => {
  const week = await Week.from(t, TUE, '07:20');
  const [nora, milo] = [await week.browser('Nora'), await week.browser('Milo')];
  const receiptOf = (child, { receipt_id }) =>
    child.tap('get_receipt', { receipt_id, wait_ms: 25_000 });

  await t.test('their chore, without the names of the files', async () => {
    await week.grant('Downloads', letters);
    const plan = await nora.tap('run_task', { task: 'tidy Downloads' });
    assert.equal((await nora.tap('list_plans')).plans[0].plan_id, plan.plan_id);
    const whole = await approve(week.owner, plan);
    assert.match(JSON.stringify(whole), SECRETS['a file name']);
    const receipt = await receiptOf(nora, whole);
    assertHas(receipt, { verdict: 'done-and-proven', task: 'tidy Downloads' });
    assert.doesNotMatch(JSON.stringify([plan, receipt]), SECRETS['a file name']);
    await nora.refusal('get_page', { cursor: whole.steps[0].evidence.next_cursor });
    const { receipt_id } = whole;
    assert.equal((await milo.error('get_receipt', { receipt_id })).code, 'adults_only');
  });

  await t.test('the morning, whoever reported on it', async () => {
    await week.saveMorning();
    proven(await receiptOf(milo, await report(week.owner, { done: ['lunches'] })));
  });

  await t.test('their jam, with the receipts of its export and its deletion', async () => {
    const { jam_id } = await nora.tap('start_session', { consent: true });
    await nora.tap('ingest_timeline', { jam_id, notes: timelineNotes(ONE_IDEA.notes) });
    const seed = await nora.tap('export_seed', { jam_id });
    proven(await receiptOf(nora, seed));
    assert.equal((await nora.wire.get(seed.download_url)).status, 200);
    await milo.refusal('session_summary', { jam_id });
    assert.equal((await week.tom.tap('session_summary', { jam_id })).made_by, 'Nora');

    const deleted = await receiptOf(
      nora,
      await nora.tap('control_jam', { jam_id, action: 'delete' }),
    );
    proven(deleted);
    assert.match(deleted.speech, /deleted/i);
  });
});

test("a child's hundred requests leave room for everyone else's", async (t) => {
  const week = await Week.from(t, TUE, '14:50');
  await week.setContacts(backupsBy('sms', (name) => `+4477009001${name.length}0`));
  await week.setEvents([PICKUP, TOM_BUSY]);
  const milo = await week.browser('Milo');
  const request = (n) => taskOf(step('web_check', { url: `http://127.0.0.1/page-${n}` }));
  for (let n = 0; n < 100; n++) await milo.wire.tool('run_task', request(n));

  await week.context(LATE_TRAIN);
  indexOf(await week.call('propose_recovery_plan'), 'message', { to: 'Jordan' });
  const nora = await week.browser('Nora');
  assert.equal((await nora.tap('run_task', request(100))).actions[0].status, 'proposed');
  const again = await week.browser('Milo');
  assert.equal((await again.error('run_task', request(101))).code, 'too_many');
});
