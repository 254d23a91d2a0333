import { Button, IconButton } from '../../components/Button';
import { Chips } from '../../components/Chips';
import { TextField } from '../../components/Fields';
import { Section } from '../../components/Page';
import { later, spoken } from '../../departure/clock';
import { namesOf } from '../../departure/outlook';
import { withItem, withoutItem } from './edits';
import {
  deadlineOf,
  type FormProps,
  type LeavingForm,
  leavingsOf,
  optionsOf,
  shownName,
  timeOf,
} from './form';

const MAX_DEPARTURES = 20;

export function Leavings({ form, onChange }: FormProps) {
  const leavings = leavingsOf(form);
  const setAll = (departures: LeavingForm[]) => onChange({ ...form, departures });
  const rest = form.people.filter(({ key }) => !leavings.some(({ who }) => who.includes(key)));
  const fresh = { name: '', at: form.deadline && later(form.deadline, -10), who: [] };
  return (
    <Section
      title="Who leaves when"
      lead="If some go before the others, such as for a bus, Kept has each ready in time."
    >
      {leavings.map((leaving, index) => {
        const set = (change: Partial<LeavingForm>) => setAll(withItem(leavings, index, change));
        const place = `routine.departures[${String(index)}]`;
        const title = `Departure ${String(index + 1)}`;
        return (
          <div key={index} class="card padded stack-tight" role="group" aria-label={title}>
            <div class="editor-leaving">
              <TextField
                label="Called"
                place={`${place}.name`}
                placeholder="Such as “Bus”"
                maxLength={60}
                value={leaving.name}
                onChange={(name) => set({ name })}
              />
              <TextField
                label="Leaves at"
                place={`${place}.at`}
                type="time"
                value={timeOf(form, leaving)}
                onChange={(at) =>
                  leaving.last ? onChange({ ...form, deadline: at }) : set({ at })
                }
              />
              <IconButton
                icon="cross"
                label={`Remove ${leaving.name.trim() || title}`}
                onClick={() => setAll(withoutItem(leavings, index))}
              />
            </div>
            <Chips
              label="Who goes"
              place={`${place}.who`}
              options={optionsOf(form.people)}
              values={leaving.who}
              onChange={(who) => set({ who })}
            />
          </div>
        );
      })}
      {leavings.length > 0 && rest.length > 0 && (
        <p class="small soft">
          {namesOf(rest.map(shownName))} {rest.length > 1 ? 'have' : 'has'} until{' '}
          {spoken(deadlineOf(form))}.
        </p>
      )}
      {leavings.length < MAX_DEPARTURES && (
        <div>
          <Button small icon="plus" onClick={() => setAll([...leavings, fresh])}>
            Add a departure
          </Button>
        </div>
      )}
    </Section>
  );
}
