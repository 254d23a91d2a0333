// Generated mornings: a family that shares a bathroom and a kitchen, against a tight deadline.

/** Mulberry32, so that a seed always gives the same mornings. */
export function randomFrom(seed) {
  const unit = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(unit() * (high - low + 1));
  return { unit, between, pick: (list) => list[between(0, list.length - 1)] };
}

export const clock = (minutes) =>
  [Math.floor(minutes / 60) % 24, minutes % 60].map((n) => String(n).padStart(2, '0')).join(':');

function tasksOf(person, helper, bathroom, { unit, between }) {
  const tasks = [];
  const add = (name, [low, high], uses, after = []) => {
    const earlier = after.map((other) => `${person}-${other}`);
    tasks.push({
      id: `${person}-${name}`,
      label: name,
      minutes: between(low, high),
      uses: [person, ...uses],
      after: earlier.filter((id) => tasks.some((task) => task.id === id)),
    });
  };
  if (unit() < 0.4) add('up', [2, 5], helper);
  add('wash', [4, 12], [...helper, bathroom], ['up']);
  add('dress', [4, 8], helper, ['wash']);
  if (unit() < 0.45) add('cook', [3, 7], [unit() < 0.5 ? 'toaster' : 'kitchen'], ['up']);
  add('eat', [7, 15], [], ['up', 'cook']);
  if (unit() < 0.5) add('teeth', [2, 4], [...helper, bathroom], ['eat']);
  if (unit() < 0.5) add('bag', [2, 5], [], ['up']);
  if (unit() < 0.5) add('shoes', [2, 4], [], ['dress', 'eat', 'teeth', 'bag']);
  return tasks;
}

function extraFor(person, index, bathroom, { between, pick }) {
  const [label, uses, after] = pick([
    ['hair', [bathroom], [`${person}-wash`]],
    ['coffee', ['kitchen'], []],
    ['stretch', [], []],
    ['bins', [], [`${person}-dress`]],
  ]);
  const sizes = { minutes: between(3, 9), optional: true, priority: between(1, 5) };
  return { id: `extra-${index}`, label, uses: [person, ...uses], after, ...sizes };
}

export const minutesOf = (time) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

function heaviestLoad(resources, tasks) {
  const load = (resource) =>
    tasks.reduce((sum, t) => sum + (!t.optional && t.uses.includes(resource) ? t.minutes : 0), 0);
  return Math.max(...resources.map(load));
}

function morning(id, size, random) {
  const { unit, between, pick } = random;
  const extras = Math.min(16, Math.round(size / 5) + (size < 20 ? 1 : 0));
  const bathrooms = size > 30 ? ['bathroom', 'ensuite'] : ['bathroom'];
  const people = [];
  let tasks = [];
  while (tasks.length < size - extras) {
    const helper = people.length > 1 && unit() < 0.2 ? [pick(people.slice(0, 2))] : [];
    people.push(`person${people.length + 1}`);
    tasks.push(...tasksOf(people.at(-1), helper, pick(bathrooms), random));
  }
  tasks = tasks.slice(0, size - extras);
  for (let n = 0; n < extras; n++) tasks.push(extraFor(pick(people), n, pick(bathrooms), random));
  for (const task of tasks) task.after = task.after.filter((id) => tasks.some((t) => t.id === id));

  const resources = [...people, ...bathrooms, 'kitchen', 'toaster'];
  const window = Math.min(180, Math.round(heaviestLoad(resources, tasks) * (1 + unit() * 0.5)));
  const now = between(6 * 60, 8 * 60);
  const blocks = Array.from({ length: between(0, 3) }, () => {
    const from = now + between(-3, window - 5);
    return { resource: pick(resources), from: clock(from), to: clock(from + between(3, 8)) };
  });
  return { id, now: clock(now), deadline: clock(now + window), resources, tasks, blocks };
}

export function generateMornings(size, count, seed) {
  const random = randomFrom(seed * 100 + size);
  return Array.from({ length: count }, (_, n) => morning(`g${size}-${n + 1}`, size, random));
}

/**
 * The mornings with one or two early departures each, at times that leave their people little to
 * spare. Now and then an adult drives one and is back for the last, and so has until the deadline.
 */
export function withDepartures(mornings, seed) {
  const { unit, between } = randomFrom(seed);
  return mornings.map((morning) => {
    const [now, deadline] = [morning.now, morning.deadline].map(minutesOf);
    const staying = [...new Set(morning.tasks.map(({ uses }) => uses[0]))];
    const departures = [];
    for (let n = between(1, 2); n > 0 && staying.length > 1; n--) {
      const together = staying.length > 3 && unit() < 0.3 ? 2 : 1;
      const who = staying.splice(between(0, staying.length - together), together);
      const soonest = now + heaviestLoad(who, morning.tasks);
      const at = Math.min(deadline - 1, Math.round(soonest + unit() * (deadline - soonest)));
      if (unit() < 0.25) who.push(staying[0]);
      departures.push({ name: `Early ${departures.length + 1}`, at: clock(at), who });
    }
    departures.push({ name: 'Last', at: morning.deadline, who: staying });
    // What was proved of the morning without them no longer holds.
    return { ...morning, id: `${morning.id}-departures`, departures, expect: undefined };
  });
}

/** The morning with minimums, stand-ins and skips, and too little time for its busiest resource. */
export function withWaysOut(morning) {
  const people = morning.resources.filter((name) => name.startsWith('person'));
  const ways = ({ label, minutes, uses }) =>
    ({
      wash: { alternatives: [{ label: 'Quick wash', minutes: 3 }] },
      dress: { min_minutes: minutes - 2 },
      eat: { min_minutes: Math.ceil(minutes / 2) },
      cook: { others: people.filter((name) => name !== uses[0]), skippable: true },
      bag: { others: people.filter((name) => name !== uses[0]) },
      teeth: { skippable: true },
    })[label];
  const tasks = morning.tasks.map((task) => ({ ...task, ...ways(task) }));
  const window = heaviestLoad(morning.resources, tasks) - 1;
  return { ...morning, tasks, deadline: clock(minutesOf(morning.now) + window) };
}
