// Who is in a household, and what is theirs.
import assert from 'node:assert/strict';

export const namesOf = (people) => people.map(({ name }) => name).sort();

export function named(items, name) {
  const found = items.find((item) => item.name === name);
  assert.ok(found, `no ${name} among ${namesOf(items)}`);
  return found;
}

/** A member or a helper. */
export async function person(admin, name) {
  const { members, helpers = [] } = await admin.call('get_access');
  return named([...members, ...helpers], name);
}

export async function rename(admin, from, name) {
  return admin.call('rename_member', { member_id: (await person(admin, from)).member_id, name });
}

export async function remove(admin, name) {
  return admin.call('remove_member', { member_id: (await person(admin, name)).member_id });
}

export const contactsOf = async (wire) => (await wire.get('/api/connections')).json.contacts;

/** { task id: the people and things that it holds } */
export const usesIn = ({ tasks }) => Object.fromEntries(tasks.map(({ id, uses }) => [id, uses]));

/** The one routine that is saved. */
export async function savedRoutine(client) {
  const { routines } = await client.call('get_routines');
  assert.equal(routines.length, 1);
  return routines[0];
}
