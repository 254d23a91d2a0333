// A real household's morning that is under way whenever the test runs.

const EVERY_DAY = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

// Long enough that a minute turning during a test changes nobody's task.
const TASKS = [
  { id: 'dress', label: 'Get dressed', minutes: 10, uses: ['Milo'] },
  { id: 'eat', label: 'Breakfast', minutes: 15, uses: ['Milo'], after: ['dress'] },
  { id: 'wash', label: 'Wash', minutes: 20, uses: ['Nora', 'bathroom'] },
  { id: 'bag', label: 'Shoes and bag', minutes: 5, uses: ['Nora'], after: ['wash'] },
];

/** HH:MM in UTC, which is the household's zone in tests. */
export const inMinutes = (minutes) =>
  new Date(Date.now() + minutes * 60_000).toISOString().slice(11, 16);

/** Saves and approves it as the owner. Other options replace the routine's own fields. */
export async function saveRoutine({ home }, { startedAgo = 0, ...fields } = {}) {
  const routine = {
    name: 'School morning',
    days: EVERY_DAY,
    start: inMinutes(-startedAgo),
    deadline: inMinutes(45),
    people: ['Milo', 'Nora'],
    things: ['bathroom'],
    tasks: TASKS,
    ...fields,
  };
  const { plan_id, actions } = await home.call('draft_routine', { routine });
  const { action_id } = actions[0];
  await home.call('execute_approved_action', { plan_id, action_id, approved: true });
}

/** A page signed in as a new member of the household, open at `address`. */
export async function visitAs(visit, member, address) {
  await visit.home.call('add_member', member);
  const page = await visit.newVisitor(await visit.newLink('--member', member.name));
  await visit.open(address, page);
  return page;
}

export async function reportedDone({ home }) {
  const { routine } = await home.call('read_departure');
  return routine.tasks.filter(({ done }) => done).map(({ id }) => id);
}
