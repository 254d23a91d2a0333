// Reading a plan, and saying it in family words.
import type { Tone } from '../components/Notice';
import type { Morning, Outlook, Slot, Today } from '../kept/departure-types';
import { count } from '../text/quantities';
import { capitalised, visible } from '../text/words';
import { dateNow } from './clock';

/** The longest that a morning can be. Further from leaving than this, it has not begun. */
export const HORIZON_MINUTES = 180;

/** In place of a headline that may be out of date: a frozen "on time" is worse than no answer. */
export const CANNOT_SAY = "Kept can't say how it's going just now.";

export const isNear = (today: Today) => today.minutes_left <= HORIZON_MINUTES;

/** Sent with a change, so that it goes to the routine that was shown and to no other. */
export const occasionOf = (today: Today) => ({
  // One that ends just before midnight is still open after it, when its date would be refused.
  date: today.date < dateNow(today) ? undefined : today.date,
  routine: today.routine.id,
});

/** What people go by, even when it is late. */
export function slotsOf(plan: Outlook): Slot[] {
  return plan.status === 'INFEASIBLE' ? plan.late_schedule : plan.schedule;
}

export const peopleIn = (morning: Morning) => morning.people ?? [];

export const taskIn = (morning: Morning, id: string) => morning.tasks.find((one) => one.id === id);

export const nameOf = (resource: string) => capitalised(visible(resource));

export const namesOf = (people: string[]) =>
  new Intl.ListFormat('en-GB').format(people.map(nameOf));

export const titleOf = (morning: Morning, id: string) => visible(taskIn(morning, id)?.label || id);

/** "Wash (Sam)", as several people have tasks of the same name. */
export function titleAndDoer(morning: Morning, id: string): string {
  const doers = taskIn(morning, id)?.uses.filter((used) => peopleIn(morning).includes(used)) ?? [];
  const title = titleOf(morning, id);
  return doers.length > 0 ? `${title} (${doers.map(nameOf).join(', ')})` : title;
}

/** The conflict names only the last task of each chain, and the whole chain is the trouble. */
export function tasksInConflict({ conflict, routine }: Outlook): Set<string> {
  const ids = new Set(conflict);
  for (const id of ids) {
    const task = taskIn(routine, id);
    if (!task?.done && !task?.assumed) task?.after.forEach((earlier) => ids.add(earlier));
  }
  return ids;
}

/** A plan that rests on unreported tasks is never called on time. */
export function standingOf(plan: Outlook | Today): { label: string; tone: Tone } {
  if (plan.status === 'UNKNOWN') return { label: 'Not known', tone: 'quiet' };
  if (plan.status === 'INFEASIBLE') return { label: "Won't fit", tone: 'bad' };
  if (plan.fragile) return { label: 'Fragile', tone: 'caution' };
  if ('not_reported' in plan && plan.not_reported.length > 0)
    return { label: 'If all went to plan', tone: 'quiet' };
  return { label: 'On time', tone: 'good' };
}

export function readyAt(plan: Outlook): string | undefined {
  const ends = [...slotsOf(plan)].sort((a, b) => a.offset + a.minutes - (b.offset + b.minutes));
  return ends.at(-1)?.end;
}

/** Minutes into the plan at which these people's last task ends. */
export function readyIn(plan: Outlook, people: string[]): number {
  const ends = slotsOf(plan)
    .filter(({ task }) => taskIn(plan.routine, task)?.uses.some((used) => people.includes(used)))
    .map(({ offset, minutes }) => offset + minutes);
  return Math.max(0, ...ends);
}

export function spareText(minutes: number): string {
  if (minutes === 0) return 'Nothing spare';
  return `${count(Math.abs(minutes), 'minute')} ${minutes > 0 ? 'spare' : 'late'}`;
}

/** A simulation can't promise either end of the scale. */
export function chanceText(chance: number): string {
  if (chance > 0.99) return 'over 99%';
  return chance < 0.01 ? 'under 1%' : `${String(Math.round(chance * 100))}%`;
}
