// Where things fall on a timeline, in minutes from the plan's beginning.
import type { Outlook } from '../kept/departure-types';
import { minuteOfDay, minutesBetween } from './clock';
import { peopleIn, slotsOf, taskIn, tasksInConflict, titleOf } from './outlook';

export interface Span {
  kind: 'task' | 'conflict' | 'unreported' | 'block';
  title: string;
  /** Who is using it, in the lane of a shared thing. */
  users: string[];
  start: string;
  end: string;
  offset: number;
  minutes: number;
}

interface Lane {
  /** Undefined for the tasks that need nobody and nothing. */
  resource?: string;
  shared: boolean;
  spans: Span[];
  /** For someone who goes before the rest. */
  leaves?: { at: string; offset: number };
}

export function layOut(plan: Outlook, unreported: string[]) {
  const { routine } = plan;
  const people = peopleIn(routine);
  const slots = slotsOf(plan);
  const finish = Math.max(0, ...slots.map(({ offset, minutes }) => offset + minutes));
  // The buffer is in real minutes, which the clock's face is not on the night that it changes.
  // With an early departure it is that of the tightest one.
  const deadline =
    plan.buffer_minutes === undefined || routine.departures?.length
      ? minutesBetween(routine.now, routine.deadline)
      : finish + plan.buffer_minutes;
  const length = Math.max(finish, deadline, 1);
  const conflict = tasksInConflict(plan);

  function lane(resource?: string): Lane {
    const shared = resource === undefined || !people.includes(resource);
    const tasks = slots.flatMap((slot): Span[] => {
      const uses = taskIn(routine, slot.task)?.uses ?? [];
      if (resource === undefined ? uses.length > 0 : !uses.includes(resource)) return [];
      const usual = conflict.has(slot.task) ? 'conflict' : 'task';
      const kind = unreported.includes(slot.task) ? 'unreported' : usual;
      const users = shared ? uses.filter((used) => people.includes(used)) : [];
      return [{ ...slot, kind, users, title: titleOf(routine, slot.task) }];
    });
    const blocks = routine.blocks.flatMap(({ resource: busy, from = routine.now, to }): Span[] => {
      const offset = Math.max(0, minutesBetween(routine.now, from));
      const minutes = Math.min(length, minutesBetween(routine.now, to)) - offset;
      if (busy !== resource || minutes <= 0) return [];
      return [{ kind: 'block', title: 'Busy', users: [], start: from, end: to, offset, minutes }];
    });
    const spans = [...blocks, ...tasks].sort((a, b) => a.offset - b.offset);
    const at = routine.departures?.find(({ who }) => who.includes(resource ?? ''))?.at;
    const offset = at ? minutesBetween(routine.now, at) : -1;
    return { resource, shared, spans, leaves: at && offset >= 0 ? { at, offset } : undefined };
  }

  const lanes = [...routine.resources, undefined]
    .map(lane)
    .filter(({ shared, spans }) => !shared || spans.length > 0);
  const step = length > 45 ? 10 : 5;
  const ticks = Array.from({ length: length + 1 }, (_, offset) => offset).filter(
    (offset) => (minuteOfDay(routine.now) + offset) % step === 0,
  );
  return { lanes, ticks, deadline, length };
}
