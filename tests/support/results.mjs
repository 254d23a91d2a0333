// What must hold for the result of every tool.
import assert from 'node:assert/strict';

import Ajv2020 from 'ajv/dist/2020.js';

const ajv = new Ajv2020({ allErrors: true, strict: false, validateFormats: false });
const validators = new Map();

export function compileSchema(schema) {
  const key = JSON.stringify(schema);
  if (!validators.has(key)) validators.set(key, ajv.compile(schema));
  return validators.get(key);
}

export function assertFitsSchema(value, schema) {
  const validate = compileSchema(schema);
  if (!validate(value)) assert.fail(`${ajv.errorsText(validate.errors)}: ${JSON.stringify(value)}`);
}

// An id that is a plain word, as the option "move" has, can be spoken.
const isId = (key, item) => key.endsWith('_id') && typeof item === 'string' && /[^a-z]/.test(item);

function idsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => (isId(key, item) ? [item] : idsIn(item)));
}

/** `speech` is one or two sentences, with no ids, paths or hashes. */
export function assertSpeakable(result) {
  const { speech } = result;
  assert.match(speech, /\w/, 'there is something to say');
  assert.doesNotMatch(speech, /\/[\w.]/, `a path in: ${speech}`);
  assert.doesNotMatch(speech, /[0-9a-f]{16}/i, `a hash in: ${speech}`);
  assert.ok(!idsIn(result).some((id) => speech.includes(id)), `an id in: ${speech}`);
  assert.ok(speech.split(/[.!?]\s+(?=\p{Lu}|\d)/u).length <= 2, `over two sentences: ${speech}`);
}

/** An error's `words` are a sentence with no argument, tool or flag in it. */
export function assertFamilyWords(words) {
  assert.match(words, /\w+ \w+.*[.?]["”]?$/s);
  assert.doesNotMatch(words, /[a-z]_[a-z]|\w\[\d|(^|\s)--\w/, `a developer's name in: ${words}`);
}
