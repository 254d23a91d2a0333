import './Editor.css';
import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { Page } from '../../components/Page';
import { Refusals } from '../../components/Refusal';
import { RemoveButton } from '../../components/RemoveButton';
import { DraftDialog } from '../../departure/DraftDialog';
import { useChanges } from '../../departure/use-changes';
import type { Week } from '../../kept/departure-types';
import { useRequest } from '../../kept/use-request';
import { visible } from '../../text/words';
import { Basics } from './Basics';
import { BusyTimes } from './BusyTimes';
import { type Form, type FormProps, routineOf } from './form';
import { Leavings } from './Leavings';
import { Names } from './Names';
import { NewerSave } from './NewerSave';
import { oversightIn } from './oversights';
import { Tasks } from './Tasks';

function headingOf({ replaces, copyOf }: Form): string {
  if (replaces) return `Change ${visible(replaces)}`;
  return copyOf ? `A copy of ${visible(copyOf)}` : 'Make it your own';
}

export function Editor({
  week,
  form,
  onChange,
  onEnd,
}: FormProps & { week: Week; onEnd: () => void }) {
  const changer = useChanges();
  const request = useRequest();

  async function preview() {
    const savedNames = week.routines.map(({ name }) => name);
    const oversight = oversightIn(form, savedNames);
    if (oversight) throw oversight;
    const routine = routineOf(form);
    const remove = savedNames.find((name) => name === form.replaces && name !== routine.name);
    await changer.updateWeek({ routine, remove, time_zone: form.timeZone, version: form.version });
  }

  // A refusal counts tasks and names by position, which an edit may change.
  function edit(changed: Form) {
    request.clear();
    onChange(changed);
  }

  function saved() {
    onEnd();
    location.hash = `#/morning/${encodeURIComponent(form.name.trim())}`;
  }

  const parts = { form, onChange: edit };
  return (
    <Page
      title="Routine"
      heading={headingOf(form)}
      lead="Guess the minutes. Kept works out the order, and learns how long things really take."
    >
      <Refusals of={request}>
        <Names {...parts} />
        <Basics {...parts} week={week} />
        {!form.stays_in && <Leavings {...parts} />}
        <Tasks {...parts} request={request} />
        <BusyTimes {...parts} />
      </Refusals>
      <div class="editor-save card">
        {request.refusal?.code === 'routine_changed' ? (
          <NewerSave {...parts} week={week} onEnd={onEnd} />
        ) : (
          <Failure text={request.failure} />
        )}
        <RemoveButton verb="Discard" subject="these changes" remove={async () => onEnd()}>
          What you've typed here is thrown away. Your saved routines stay as they are.
        </RemoveButton>
        <Button look="primary" busy={request.busy} onClick={() => request.send(preview)}>
          Preview and save
        </Button>
      </div>
      {changer.draft && (
        <DraftDialog draft={changer.draft} onApproved={saved} onClose={changer.closeDraft} />
      )}
    </Page>
  );
}
