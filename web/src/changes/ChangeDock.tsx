import { useEffect } from 'preact/hooks';
import { useLive } from '../kept/live';
import type { ActionRef } from '../kept/tools';
import { useRequest } from '../kept/use-request';
import { asItIsNow, hasFailed, latest, previewed, undo } from './changes';
import { Change, JustChanged } from './JustChanged';
import { PreviewDialog } from './PreviewDialog';
import { outcomeWords } from './wording';

const keyOf = (refs: ActionRef[]) => refs.map(({ action_id }) => action_id).join();

/** Ends a page that makes changes: the preview of the next one, and Undo for the last. */
export function ChangeDock() {
  useEffect(
    () => () => {
      latest.value = undefined;
      previewed.value = undefined;
    },
    [],
  );
  const [outcome, waiting] = [latest.value, previewed.value];
  return (
    <>
      <JustChanged>
        {outcome && <Latest key={keyOf([...outcome.changes, ...outcome.undoable])} {...outcome} />}
      </JustChanged>
      {waiting && <PreviewDialog key={keyOf(waiting.changes)} {...waiting} />}
    </>
  );
}

function Latest({ changes: given, words, undoable }: NonNullable<typeof latest.value>) {
  const request = useRequest();
  const changes = useLive('plans', () => Promise.all(given.map(asItIsNow))).data.value ?? given;
  const failed = changes.filter(hasFailed);
  const over = [...failed, ...changes.filter(({ undone }) => undone)].map((one) => one.action_id);
  const targets = undoable.filter(({ action_id }) => !over.includes(action_id));
  const said = (failed.length === 0 && words) || changes.map(outcomeWords).join(' ');
  return (
    <Change
      failed={failed.length > 0 || Boolean(request.failure)}
      busy={request.busy}
      onUndo={targets.length > 0 ? () => request.send(() => undo(targets)) : undefined}
      onDismiss={() => (latest.value = undefined)}
    >
      {request.failure ?? said}
    </Change>
  );
}
