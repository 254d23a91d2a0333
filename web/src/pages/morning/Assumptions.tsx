import { Button } from '../../components/Button';
import { Section } from '../../components/Page';
import { titleAndDoer } from '../../departure/outlook';
import { can } from '../../kept/household';
import type { PartProps } from '../../departure/part';
import { TaskRow } from './TaskRow';

/** Silence is neither done nor disaster, so Kept says what it takes for granted, and asks. */
export function Assumptions({ today, changer }: PartProps) {
  const ids = today.not_reported;
  if (ids.length === 0) return null;
  return (
    <Section
      title="Did these happen?"
      lead="Nobody has said, so Kept is assuming that they went to plan."
      action={
        ids.length > 1 &&
        can('report') && (
          <Button small unavailable={changer.busy} onClick={() => changer.send({ done: ids })}>
            All done
          </Button>
        )
      }
    >
      <ul class="rows card">
        {ids.map((id) => {
          const name = titleAndDoer(today.routine, id);
          return (
            <TaskRow
              key={id}
              title={name}
              name={name}
              changer={changer}
              answers={{ 'Not yet': { not_done: [id] }, Yes: { done: [id] } }}
            />
          );
        })}
      </ul>
    </Section>
  );
}
