import { Button, IconButton } from '../../components/Button';
import { Chips } from '../../components/Chips';
import { Choice, SelectField, TextField } from '../../components/Fields';
import { RefusalAt } from '../../components/Refusal';
import { withItem, withoutItem } from './edits';
import { type Form, optionsOf, placeOf, type TaskForm } from './form';
import { MinutesField } from './MinutesField';

const MAX_ALTERNATIVES = 4;

const priorities = [
  { value: '0', label: 'It must be done' },
  { value: '3', label: "If there's time: first pick" },
  { value: '2', label: "If there's time: second pick" },
  { value: '1', label: "If there's time: last pick" },
];

interface Props {
  form: Form;
  task: TaskForm;
  set: (change: Partial<TaskForm>) => void;
}

/** What Kept may offer to do with a task on a morning that is running late. */
export function Leeway({ form, task, set }: Props) {
  const { alternatives } = task;
  const place = placeOf(form, task);
  const priority = String(task.optional ? task.priority : 0);
  // An assistant can save any priority, and opening the task must not change it.
  const unusual = priorities.some(({ value }) => value === priority)
    ? []
    : [{ value: priority, label: `If there's time: priority ${priority}` }];
  return (
    <>
      <SelectField
        label="How much it matters"
        place={`${place}.priority`}
        options={[...priorities, ...unusual]}
        value={priority}
        onChange={(value) => set({ optional: value !== '0', priority: Number(value) })}
      />
      <h3 class="eyebrow">When you're running late</h3>
      <TextField
        label="It can be cut to (minutes)"
        place={`${place}.min_minutes`}
        inputMode="numeric"
        maxLength={3}
        value={task.min_minutes}
        onChange={(min_minutes) => set({ min_minutes })}
      />
      <Chips
        label="Someone else may do it"
        place={`${place}.others`}
        options={optionsOf(form.people.filter(({ key }) => !task.uses.includes(key)))}
        values={task.others}
        onChange={(others) => set({ others })}
      />
      <Choice
        label="Kept may offer to skip it"
        checked={task.skippable}
        onChange={(skippable) => set({ skippable })}
      />
      {alternatives.map((way, index) => (
        <div key={index} class="editor-line">
          <TextField
            label="A quicker way"
            maxLength={200}
            value={way.label}
            onChange={(label) => set({ alternatives: withItem(alternatives, index, { label }) })}
          />
          <MinutesField
            label="Minutes for the quicker way"
            value={way.minutes}
            onChange={(minutes) =>
              set({ alternatives: withItem(alternatives, index, { minutes }) })
            }
          />
          <IconButton
            icon="cross"
            label={`Remove ${way.label || 'this quicker way'}`}
            onClick={() => set({ alternatives: withoutItem(alternatives, index) })}
          />
        </div>
      ))}
      <RefusalAt place={`${place}.alternatives`} about="A quicker way" />
      {alternatives.length < MAX_ALTERNATIVES && (
        <div>
          <Button
            small
            look="quiet"
            icon="plus"
            onClick={() => set({ alternatives: [...alternatives, { label: '', minutes: '' }] })}
          >
            Add a quicker way
          </Button>
        </div>
      )}
    </>
  );
}
