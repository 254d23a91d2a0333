import './Editor.css';
import { useEffect, useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { Page } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { DraftDialog } from '../../departure/DraftDialog';
import { useChanges } from '../../departure/use-changes';
import type { Week } from '../../kept/departure-types';
import { Refused } from '../../kept/failures';
import { useRequest } from '../../kept/use-request';
import { Basics } from './Basics';
import { BusyTimes } from './BusyTimes';
import { type FormProps, routineOf } from './form';
import { Names } from './Names';
import { oversightIn, type Problem, problemFrom } from './problems';
import { Tasks } from './Tasks';

export function Editor({
  week,
  form,
  onChange,
  onEnd,
}: FormProps & { week: Week; onEnd: () => void }) {
  const changer = useChanges();
  const request = useRequest();
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    if (problem) document.querySelector('.page [role=alert]')?.scrollIntoView({ block: 'center' });
  }, [problem]);

  async function preview() {
    const savedNames = week.routines.map(({ name }) => name);
    const oversight = oversightIn(form, savedNames);
    setProblem(oversight);
    if (oversight) return;
    const routine = routineOf(form);
    const remove = savedNames.find((name) => name === form.replaces && name !== routine.name);
    try {
      await changer.updateWeek({ routine, remove, time_zone: form.timeZone });
    } catch (failure) {
      if (!(failure instanceof Refused)) throw failure;
      setProblem(problemFrom(failure.message, form));
    }
  }

  function saved() {
    onEnd();
    location.hash = '#/morning';
  }

  const about = (part: Problem['part']) => (problem?.part === part ? problem.text : undefined);
  const parts = { form, onChange };
  return (
    <Page
      title="Routine"
      heading={form.replaces ? 'Change your morning' : 'Make it your morning'}
      lead="Guess the minutes. Kept works out the order, and learns how long things really take."
    >
      <Names {...parts} problem={about('names')} />
      <Basics {...parts} week={week} problem={about('basics')} />
      <Tasks {...parts} problem={problem} />
      <BusyTimes {...parts} problem={about('blocks')} />
      <div class="editor-save card">
        <Failure text={request.failure ?? about('whole')} />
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
