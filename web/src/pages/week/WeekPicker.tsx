import { Button } from '../../components/Button';
import { TextField } from '../../components/Fields';
import { Icon } from '../../components/Icon';
import { ItemDialog } from '../../components/ItemDialog';
import { call } from '../../kept/tools';
import { close, open } from './sheet';
import { daysFrom } from './times';

export const weekAddress = (date: string, today: string) =>
  date > today ? `#/week/${date}` : '#/week';

export function WeekPicker({ first, today }: { first: string; today: string }) {
  return (
    <nav class="week-picker beside-title" aria-label="Other weeks">
      {first > today && (
        <a
          class="button button-icon"
          aria-label="Previous week"
          title="Previous week"
          href={weekAddress(daysFrom(first, -7), today)}
        >
          <Icon name="back" />
        </a>
      )}
      <Button small icon="calendar" onClick={open({ is: 'date' })}>
        Go to a date
      </Button>
      <a
        class="button button-icon"
        aria-label="Next week"
        title="Next week"
        href={weekAddress(daysFrom(first, 7), today)}
      >
        <Icon name="forward" />
      </a>
    </nav>
  );
}

export function DateDialog({ today }: { today: string }) {
  // Asked first, so that a date which Kept refuses is answered beside its field.
  async function go({ date }: { date: string }) {
    await call('get_week', { date, days: 1 });
    location.hash = weekAddress(date, today);
  }
  return (
    <ItemDialog<{ date: string }>
      title="Go to a date"
      submitLabel="Show that week"
      initial={{ date: today }}
      save={go}
      onClose={close}
      fields={({ text }) => <TextField required label="Date" type="date" {...text('date')} />}
    />
  );
}
