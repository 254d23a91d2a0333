import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button, IconButton } from '../../components/Button';
import { TextField } from '../../components/Fields';
import { Section } from '../../components/Page';
import { isAt, RefusalAt } from '../../components/Refusal';
import type { Request } from '../../kept/use-request';
import { capitalised } from '../../text/words';
import { withNewTask, withTask } from './edits';
import {
  doerOf,
  type Form,
  type FormProps,
  placeOf,
  shownName,
  type TaskForm,
  taskName,
} from './form';
import { MinutesField } from './MinutesField';
import { TaskDialog } from './TaskDialog';

/** A task's own line has these. Its other fields are behind the dots. */
const ON_THE_LINE = { label: 'Task', minutes: 'Minutes' };

function isRefusedInside(form: Form, task: TaskForm, refused?: string): boolean {
  const place = placeOf(form, task);
  const onTheLine = Object.keys(ON_THE_LINE).some((field) => isAt(refused, `${place}.${field}`));
  return isAt(refused, place) && !onTheLine;
}

export function Tasks({ form, onChange, request }: FormProps & { request: Request }) {
  const { refusal, failure } = request;
  const [openId, setOpenId] = useState<string>();
  const open = form.tasks.find(({ id }) => id === openId);
  useLayoutEffect(() => {
    const refused = form.tasks.find((task) => isRefusedInside(form, task, refusal?.place));
    if (refused) setOpenId(refused.id);
  }, [refusal]);

  return (
    <Section title="What there is to do" lead="In any order. The dots beside a task open more.">
      {[...form.people, undefined].map((person) => {
        const tasks = form.tasks.filter((task) => doerOf(form, task) === person);
        if (!person && tasks.length === 0) return null;
        const name = person ? shownName(person) : 'Nobody in particular';
        return (
          <div key={person?.key} class="card padded stack-tight" role="group" aria-label={name}>
            <h3>{capitalised(name)}</h3>
            {tasks.map((task) => (
              <TaskLine
                key={task.id}
                form={form}
                onChange={onChange}
                task={task}

                onOpen={() => setOpenId(task.id)}
              />
            ))}
            <div>
              <Button
                small
                look="quiet"
                icon="plus"
                label={`Add a task for ${name}`}
                onClick={() => onChange(withNewTask(form, person ? [person.key] : []))}
              >
                Add a task
              </Button>
            </div>
          </div>
        );
      })}
      {open && (
        <TaskDialog
          form={form}
          onChange={onChange}
          task={open}
          failure={failure}
          onClose={() => setOpenId(undefined)}
        />
      )}
    </Section>
  );
}

interface LineProps extends FormProps {
  task: TaskForm;

  onOpen: () => void;
}

function TaskLine({ form, onChange, task, onOpen }: LineProps) {
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (task.label === '') line.current?.querySelector('input')?.focus();
  }, []);
  const name = taskName(form, task);
  const note = noteOn(form, task);
  return (
    <div ref={line} class="field" role="group" aria-label={name}>
      <div class="editor-line">
        <TextField
          labelUnseen
          label="Task"
          placeholder="Such as “Feed the cat”"
          maxLength={200}
          value={task.label}
          onChange={(label) => onChange(withTask(form, task.id, { label }))}
        />
        <MinutesField
          label="Minutes"
          value={task.minutes}
          onChange={(minutes) => onChange(withTask(form, task.id, { minutes }))}
        />
        <IconButton icon="dots" label={`More about ${name}`} onClick={onOpen} />
      </div>
      {note && <p class="editor-task-note">{note}</p>}
      {Object.entries(ON_THE_LINE).map(([field, about]) => (
        <RefusalAt key={field} place={`${placeOf(form, task)}.${field}`} about={about} />
      ))}
    </div>
  );
}

/** What is set behind the dots and shapes the plan, so that none of it comes as a surprise. */
function noteOn(form: Form, task: TaskForm): string {
  const doer = doerOf(form, task);
  const named = (list: Form['people']) =>
    list.filter((one) => one !== doer && task.uses.includes(one.key)).map(shownName);
  const earlier = form.tasks
    .filter(({ id }) => task.after.includes(id))
    .map((one) => (doerOf(form, one) === doer ? one.label : taskName(form, one)));
  const listed = (word: string, names: string[]) => names.length && `${word} ${names.join(', ')}`;
  const notes = [
    listed('with', named(form.people)),
    listed('uses', named(form.things)),
    listed('after', earlier),
    task.optional && "if there's time",
  ];
  return capitalised(notes.filter(Boolean).join(' · '));
}
