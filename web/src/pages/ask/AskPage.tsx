import './AskPage.css';
import { signal } from '@preact/signals';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Composer } from '../../components/Composer';
import { Failure } from '../../components/Notice';
import { Page } from '../../components/Page';
import { readModel } from '../../kept/assistants-api';
import { connectionState } from '../../kept/connection';
import { can, folders, isDemo } from '../../kept/household';
import { useLive } from '../../kept/live';
import { hasPlan, hasReceipt, type TaskResult } from '../../kept/results';
import { call } from '../../kept/tools';
import type { Task } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { PlanView } from '../../ledger/PlanView';
import { ReceiptSlip } from '../../ledger/ReceiptSlip';
import { FirstRun, useFirstRun } from './FirstRun';
import { Lately } from './Lately';
import { OneTapTasks } from './OneTapTasks';

// Kept waits for a model only as long as it is asked to. Without one, the receipt shows at once.
const PLANNING_MS = 20_000;

/** The latest answer. It outlasts a visit to another page, but not the person who asked. */
const answer = signal<TaskResult | undefined>(undefined);
connectionState.subscribe((state) => {
  if (state === 'signed-out') answer.value = undefined;
});

export function AskPage() {
  const [words, setWords] = useState('');
  const [sent, setSent] = useState<string>();
  const [fresh, setFresh] = useState<TaskResult>();
  const [firstRun, dismissFirstRun] = useFirstRun();
  const model = useLive([], readModel).data.value;
  const request = useRequest();
  const input = useRef<HTMLTextAreaElement>(null);
  const outcome = useRef<HTMLDivElement>(null);
  const guiding = firstRun && can('admin') && !isDemo.value;
  const shown = answer.value;

  // On a phone the answer is below the tasks, out of sight of the tap.
  useEffect(() => {
    const top = outcome.current?.getBoundingClientRect().top ?? 0;
    if ((fresh || request.failure) && (top < 0 || top > innerHeight / 2))
      outcome.current?.scrollIntoView();
  }, [fresh, request.failure]);

  function run({ task, steps, every }: Task, onAccepted?: () => void) {
    request.send(async () => {
      setSent(task);
      setFresh(undefined);
      answer.value = undefined;
      answer.value = await call('run_task', {
        task,
        steps,
        every,
        wait_ms: model?.enabled && !steps ? PLANNING_MS : undefined,
      });
      setFresh(answer.value);
      onAccepted?.();
    });
  }

  function submit() {
    // The words stay in the box until Kept has them.
    run({ task: words.trim() }, () => setWords((now) => (now === words ? '' : now)));
  }

  function begin(start: string) {
    setWords(start);
    input.current?.focus();
  }

  const sending = request.busy ? sent : undefined;
  const example = folders.value.find(({ role }) => role === 'files');
  return (
    <Page title="Chores" heading="What needs doing?" wide>
      {can('propose') && (
        <Composer
          label="Ask Kept"
          placeholder={example ? `Try “what's in ${example.name}?”` : 'Try “check the disk”'}
          submitLabel="Ask"
          busy={sending === words.trim()}
          value={words}
          box={input}
          onChange={setWords}
          onSubmit={submit}
        />
      )}
      <div class="ask-columns">
        {guiding ? (
          <FirstRun
            busy={request.busy}
            run={(task) => run(task, () => dismissFirstRun(false))}
            skip={() => dismissFirstRun(true)}
          />
        ) : (
          can('propose') && <OneTapTasks sending={sending} run={run} begin={begin} />
        )}
        <div class="ask-outcome" ref={outcome}>
          <Failure text={request.failure} />
          {shown && hasReceipt(shown) && (
            <ReceiptSlip key={shown.receipt_id} id={shown.receipt_id} initial={fresh && shown} />
          )}
          {shown && hasPlan(shown) && (
            <PlanView key={shown.plan_id} id={shown.plan_id} initial={fresh && shown} />
          )}
          <Lately answer={shown} />
          <p class="unseen" role="status">
            {fresh?.speech}
          </p>
        </div>
      </div>
    </Page>
  );
}
