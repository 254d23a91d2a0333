import { Button } from '../../components/Button';
import { Chips } from '../../components/Chips';
import { Dialog } from '../../components/Dialog';
import { SelectField } from '../../components/Fields';
import { Failure } from '../../components/Notice';
import { withoutTask, withTask } from './edits';
import { type FormProps, optionsOf, placeOf, type TaskForm, taskName } from './form';
import { Leeway } from './Leeway';

interface Props extends FormProps {
  task: TaskForm;
  /** A refusal that none of these fields shows. */
  failure?: string;
  onClose: () => void;
}

/** Each change goes straight into the form, so closing this can lose nothing. */
export function TaskDialog({ form, onChange, task, failure, onClose }: Props) {
  const set = (change: Partial<TaskForm>) => onChange(withTask(form, task.id, change));
  const setUses = (uses: string[]) =>
    set({ uses, others: task.others.filter((other) => !uses.includes(other)) });
  const place = placeOf(form, task);
  const others = form.tasks
    .filter(({ id }) => id !== task.id)
    .map((other) => ({ value: other.id, label: taskName(form, other) }));
  const earlier = others.filter(({ value }) => task.after.includes(value));

  return (
    <Dialog title={task.label.trim() || 'New task'} onClose={onClose}>
      <Failure text={failure} />
      <Chips
        label="Who does it"
        place={`${place}.uses`}
        options={optionsOf(form.people)}
        values={task.uses}
        onChange={setUses}
      />
      <Chips
        label="It uses"
        options={optionsOf(form.things)}
        values={task.uses}
        onChange={setUses}
      />
      <Chips
        label="It comes after"
        options={earlier}
        values={task.after}
        onChange={(after) => set({ after })}
      />
      <SelectField
        label="Make it wait for"
        place={`${place}.after`}
        options={[
          { value: '', label: 'Choose a task…' },
          ...others.filter((other) => !earlier.includes(other)),
        ]}
        value=""
        onChange={(id) => set({ after: [...task.after, id] })}
      />
      <Leeway form={form} task={task} set={set} />
      <div class="dialog-buttons">
        <Button onClick={() => onChange(withoutTask(form, task.id))}>Remove task</Button>
        <Button look="primary" onClick={onClose}>
          OK
        </Button>
      </div>
    </Dialog>
  );
}
