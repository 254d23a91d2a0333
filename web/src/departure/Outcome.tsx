import './Outcome.css';
import { Button, IconButton } from '../components/Button';
import type { Today } from '../kept/departure-types';
import { Choices } from './Choices';
import { DraftDialog } from './DraftDialog';
import type { Changer } from './use-changes';

/** What came of the last tap, in view wherever on the page that tap was. */
export function Outcome({ today, changer }: { today?: Today; changer: Changer }) {
  const { draft, failure, outcome } = changer;
  const undo = failure ? undefined : outcome?.undo;
  return (
    <>
      {(failure ?? outcome) && (
        <div class={failure ? 'outcome outcome-failed card' : 'outcome card'}>
          <p role={failure ? 'alert' : 'status'}>{failure ?? outcome?.text}</p>
          {undo && (
            <Button small icon="undo" busy={changer.busy} onClick={() => changer.undo(undo)}>
              Undo
            </Button>
          )}
          <IconButton icon="cross" label="Dismiss" onClick={changer.dismiss} />
        </div>
      )}
      {draft && (
        <DraftDialog
          key={draft.plan_id}
          draft={draft}
          reworked={changer.reworked}
          onStale={changer.rework}
          instead={today?.status === 'INFEASIBLE' && <Choices today={today} changer={changer} />}
          onClose={changer.closeDraft}
        />
      )}
    </>
  );
}
