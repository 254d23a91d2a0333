import { Tag } from '../../components/Notice';
import { Section } from '../../components/Page';
import { spokenSpan } from '../../departure/clock';
import { nameOf, peopleIn, slotsOf, titleAndDoer, titleOf } from '../../departure/outlook';
import type { Changes, MorningTask, Today } from '../../kept/departure-types';
import type { PartProps } from '../../departure/part';
import { TaskRow } from './TaskRow';

/** Lunches can be ticked the evening before. Any earlier, Kept would refuse the report. */
const REPORTS_OPEN_MINUTES = 15 * 60;

const slotOf = (today: Today, id: string) => slotsOf(today).find(({ task }) => task === id);

export function Checklist({ today, changer }: PartProps) {
  const { routine } = today;
  const people = peopleIn(routine);
  const isHere = ({ uses, skipped }: MorningTask) =>
    !skipped || !uses.some((used) => today.absent.includes(used));
  const place = ({ id, done, assumed }: MorningTask) =>
    slotOf(today, id)?.offset ?? (done || assumed ? -1 : Number.MAX_SAFE_INTEGER);
  const tasks = routine.tasks.filter(isHere).sort((a, b) => place(a) - place(b));
  const groups = [...people, undefined].map((person) => ({
    name: person === undefined ? 'Anyone' : nameOf(person),
    tasks: tasks.filter(({ uses }) =>
      person === undefined ? !uses.some((used) => people.includes(used)) : uses.includes(person),
    ),
  }));

  function answers({ id, done, skipped }: MorningTask): Record<string, Changes> {
    if (skipped || today.minutes_left > REPORTS_OPEN_MINUTES) return {};
    return done ? { Untick: { not_done: [id] } } : { 'Mark done': { done: [id] } };
  }

  return (
    <Section
      title="Who does what"
      action={
        <a class="button button-quiet button-small" href="#/board">
          Open the board
        </a>
      }
    >
      {groups
        .filter((group) => group.tasks.length > 0)
        .map((group) => (
          <div key={group.name} class="stack-tight">
            <h3 class="eyebrow">{group.name}</h3>
            <ul class="rows card">
              {group.tasks.map((task) => (
                <TaskRow
                  key={task.id}
                  title={titleOf(routine, task.id)}
                  name={titleAndDoer(routine, task.id)}
                  detail={detailOf(today, task)}
                  answers={answers(task)}
                  changer={changer}
                />
              ))}
            </ul>
          </div>
        ))}
    </Section>
  );
}

function detailOf(today: Today, task: MorningTask) {
  if (task.done) return <Tag tone="good">Reported done</Tag>;
  if (task.skipped)
    return task.uses.some((used) => today.gone.includes(used)) ? 'Has left' : 'Skipped today';
  if (today.not_reported.includes(task.id)) return 'Not reported';
  const slot = slotOf(today, task.id);
  if (!slot) return task.optional ? 'No time for it today' : 'Still to do';
  return `${spokenSpan(slot.start, slot.end)}${task.optional ? " · if there's time" : ''}`;
}
