// What the optional model adds, on real llama.cpp, for sentences that Kept's reader gives up on.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { householdOf, ServedFamily } from '../support/families.mjs';
import { assertHas } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { compileSchema } from '../support/results.mjs';
import { readSentences, talkingFamilies } from '../support/sentences.mjs';
import { Wire } from '../support/wire.mjs';
import { CPU_MINUTES, MOST_TOKENS, startLlama, startRecorder } from './llama.mjs';

const MOST_SENTENCES = 12;
const MOST_WITH_A_MEANING = 4;

const TOOLS = [
  [/^departure\.(status|choices)/, 'read_departure'],
  [/^departure\./, 'draft_update'],
  [/^(person|school)\./, 'draft_week'],
  [/^(agenda|event\.when)/, 'get_calendar_events'],
  [/^(week\.check|run\.who)/, 'get_week'],
  [/^event\./, 'draft_event'],
  [/^run\./, 'draft_cover'],
  [/^(message|reminder)\./, 'draft_message'],
  [/^task\./, 'run_task'],
  [/^today/, 'get_today'],
];

const spread = (items, most) =>
  items.filter((_, index) => (index * most) % items.length < Math.min(most, items.length));

/**
 * Each sentence with a meaning, followed by talk that must start nothing, which is moved to the
 * same moment and speaker so that the server need not read the calendar again.
 */
async function scenes() {
  const unread = [];
  for (const family of talkingFamilies()) {
    for (const each of await readSentences(family))
      if (each.reading.intent === 'none' && !each.ask) unread.push({ ...each, family });
  }
  const meant = unread.filter(({ means }) => means.length > 0);
  const firsts = meant.length > 0 ? spread(meant, MOST_WITH_A_MEANING) : unread.slice(0, 1);
  const count = Math.floor(MOST_SENTENCES / firsts.length) - 1;
  const idle = unread.filter((each) => each.means.length === 0 && !firsts.includes(each));
  const ofFamily = (items, first) => items.filter(({ family }) => family === first.family);
  return firsts.map((first) => {
    const alike = ofFamily(firsts, first);
    const talk = spread(ofFamily(idle, first), count * alike.length);
    return [first, ...talk.filter((_, index) => alike[index % alike.length] === first)];
  });
}

/** Right is the meaning's own tool, accepted, with the people that it names. Read the rest. */
function verdictOf({ means }, calls, reply) {
  const serves = ({ intent, slots: { who = [] } }) =>
    calls.some(
      ({ tool, arguments: args }) =>
        tool === TOOLS.find(([pattern]) => pattern.test(intent))?.[1] &&
        reply.calls.some((used) => used.tool === tool && used.ok) &&
        who.every((name) => new RegExp(name, 'i').test(JSON.stringify(args))),
    );
  if (means.length > 0 && means.every(serves)) return 'right';
  if (reply.plan_id) return 'wrong plan';
  return reply.calls.some(({ ok }) => ok) ? 'answer to something else' : 'nothing';
}

/** Gives undefined if Kept did not ask the model, and null if the model's time has run out. */
async function trial(family, recorder, speaker, each) {
  // With a token of its own, it follows no earlier talk.
  const say = async () => {
    const wire = await Wire.to(family.server, speaker);
    const { status, json, text } = await wire.send('POST', '/api/say', { text: each.text });
    assert.equal(status, 200, text);
    return json;
  };
  const before = recorder.exchanges.size;
  const first = await say();
  const exchange = await [...recorder.exchanges.values()][before];
  if (!exchange) return exchange;
  assert.equal(exchange.status, 200, exchange.body);
  const reply = first.calls.length > 0 ? first : await say();
  assert.equal(recorder.exchanges.size, before + 1, 'the same words made another request');

  const { choices, usage, timings } = JSON.parse(exchange.body);
  const { finish_reason: ending, message } = choices[0];
  const answer = ending === 'stop' ? JSON.parse(message.content) : { calls: [] };
  const fits = compileSchema(exchange.asked.response_format.json_schema.schema);
  assert.ok(fits(answer), `it left the schema: ${message.content}`);
  const verdict = verdictOf(each, answer.calls, reply);
  const meaning = each.means.map(({ intent }) => intent).join(', ') || 'no meaning';
  console.log(`${verdict}: "${each.text}" (${meaning})
  ${exchange.seconds.toFixed(0)} s; ${usage.prompt_tokens} tokens in, ${timings.prompt_n} of them \
not cached, and ${usage.completion_tokens} out${ending === 'stop' ? '' : ', cut off'}
  model: ${message.content.replace(/\s+/g, ' ')}
  Kept: ${reply.speech}`);
  return { verdict, ending, inTime: verdictOf(each, answer.calls, first) };
}

async function deedsOf(family) {
  const { receipts } = await family.call('list_receipts');
  return { receipts: receipts.length, morning: (await family.morning()).revision };
}

function counted(trials, key) {
  const values = trials.map((each) => each[key]);
  const count = (value) => values.filter((one) => one === value).length;
  return [...new Set(values)].map((value) => `${value} ${count(value)}`).join(', ');
}

test('the optional model on real llama.cpp', async (t) => {
  const llama = await startLlama(t);
  const recorder = await startRecorder(t, llama);
  console.log(`${llama.settings.model} on llama.cpp ${llama.build}`);

  await t.test('passes its Test', async (t) => {
    const wire = await Wire.to(await Home.create(t).serve());
    assertHas((await wire.send('POST', '/api/model/test', llama.settings)).json, { ok: true });
  });

  await t.test('keeps to the schema, and does nothing without a yes', async (t) => {
    const trials = [];
    for (const scene of await scenes()) {
      const [{ family: name, now, as }] = scene;
      const family = await ServedFamily.from(t, name, now.replace('T', ' '));
      await (await Wire.to(family.server)).send('POST', '/api/model', recorder.settings);
      const { role } = householdOf(name).people.find((person) => person.name === as);
      const scopes = `read,report,propose${role === 'adult' ? ',approve' : ''}`;
      const speaker = { member: as, scopes };
      const before = await deedsOf(family);
      for (const each of scene) trials.push(await trial(family, recorder, speaker, each));
      assert.deepEqual(await deedsOf(family), before);
      await family.server.stop();
    }
    const answered = trials.filter(Boolean);
    assert.ok(answered.length > 0, `no answer came within ${CPU_MINUTES} CPU minutes`);
    const left = trials.filter((each) => each === null).length;
    const cut = answered.filter(({ ending }) => ending !== 'stop').length;
    console.log(`Of ${trials.length} sentences, the model answered ${answered.length}.`);
    if (left > 0) console.log(`It had stopped before ${left}: it has ${CPU_MINUTES} CPU minutes.`);
    console.log(`Cut off at ${MOST_TOKENS} tokens, and so not checked against the schema: ${cut}`);
    console.log(`While a person waits: ${counted(answered, 'inTime')}`);
    console.log(`With no limit: ${counted(answered, 'verdict')}`);
  });
});
