// Families' own sentences, and what one more word does to them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';

import { householdOf } from '../support/families.mjs';
import { dice } from '../support/jams/dice.mjs';
import { actsOf, readSentences, talkingFamilies, tally } from '../support/sentences.mjs';

const LEAST_RIGHT = 0.94;
const MOST_WRONG = 0.004;
const VARIED_FAMILIES = ['chicago', 'leeds'];

const describe = (cases) =>
  cases.map(({ text, reading }) => `${text} -> ${JSON.stringify(reading)}`).join('\n');

const read = new Map();
for (const family of talkingFamilies()) read.set(family, await readSentences(family));

test("the families' sentences are read rightly, or asked about", () => {
  const all = [...read.values()].flat();
  const { right, wrong } = tally(all);
  const having = (verdict) => describe(all.filter((each) => each.verdict === verdict));
  assert.ok(wrong <= MOST_WRONG * all.length, having('wrong'));
  assert.ok(right >= LEAST_RIGHT * all.length, having('missed'));
});

const VERB = /\b(is|are|am|has|have|will|can)\b(?!['’])/i;

/** Each gives the sentence with one more word of its kind, or nothing where that has no place. */
const ADDITIONS = {
  'a negation': ({ text }, { chance, pick }) => {
    if (/n['’]?t\b|\b(no|not|never|nobody|neither)\b/i.test(text)) return undefined;
    const isOneClause = !/[,.;] |\b(and|so|but|because|cause|cos)\b/i.test(text);
    if (isOneClause && VERB.test(text) && chance(0.7)) return text.replace(VERB, '$1 not');
    return `${text}, ${pick(['no it is not', 'actually no', 'not really'])}`;
  },
  'another person': ({ text, reading }, { chance, pick, people }) => {
    const named = people.find((name) => new RegExp(`^${name} `, 'i').test(text));
    const others = people.filter((name) => !JSON.stringify([text, reading]).includes(name));
    const other = pick(others);
    if (!other || !reading.slots.who) return undefined;
    return named && chance(0.5) ? `${other} and ${text}` : `${text} and ${other} too`;
  },
  'another date': ({ text }, { pick }) =>
    `${text} ${pick(['on the 3rd of June', 'and on June 9th', 'in 15 weeks'])}`,
};

for (const [what, add] of Object.entries(ADDITIONS)) {
  test(`adding ${what} never leaves the same act in place`, async () => {
    const { chance, pick } = dice(13);
    for (const family of VARIED_FAMILIES) {
      const people = householdOf(family).people.map(({ name }) => name);
      const varied = read
        .get(family)
        .filter(({ reading }) => actsOf(reading).length > 0)
        .map((each) => ({ ...each, text: add(each, { chance, pick, people }), before: each.reading }))
        .filter(({ text }) => text);
      assert.ok(varied.length > 30, 'there are enough to try');
      const unmoved = (await readSentences(family, varied)).filter(({ before, reading }) =>
        isDeepStrictEqual(actsOf(before), actsOf(reading)),
      );
      assert.equal(describe(unmoved), '');
    }
  });
}
