import './DraftDialog.css';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../components/Button';
import { Dialog } from '../components/Dialog';
import { Failure, Notice, Tag } from '../components/Notice';
import { can, isDemo } from '../kept/household';
import { useLive } from '../kept/live';
import type { Plan } from '../kept/types';
import { useRequest } from '../kept/use-request';
import { kindOf } from '../kinds';
import { Facts } from '../kinds/facts';
import { readPlan } from '../ledger/read-plan';
import { statuses } from '../ledger/wording';
import { decideDraft } from './decide-draft';
import { useSettling } from './use-settling';

const wordings = {
  today: { title: 'Change the plan?', yes: 'Approve', no: 'Decline' },
  week: { title: 'Save this?', yes: 'Save', no: 'Go back' },
};

interface Props {
  draft: Plan;
  /** It takes the place of one that went out of date while it was shown. */
  reworked?: boolean;
  /** Works it out again. */
  onStale?: () => void;
  /** Offered in place of a draft that is out of date and can't be worked out again. */
  instead?: ComponentChildren;
  onApproved?: () => void;
  onClose: () => void;
}

/** A draft and its effect, decided on the spot. Closed undecided, it still waits under Review. */
export function DraftDialog({ draft, reworked, onStale, instead, onApproved, onClose }: Props) {
  const live = useLive('plans', () => readPlan(draft.plan_id), draft);
  const approving = useRequest();
  const declining = useRequest();
  const action = live.data.value?.actions[0];
  const reworking = action?.status === 'stale' && onStale !== undefined;
  const settling = useSettling(draft.plan_id, reworked);
  useEffect(() => {
    if (reworking) onStale();
  }, [reworking]);
  if (!action) return null;
  const words = wordings[action.action === 'routine_change' ? 'week' : 'today'];
  const busy = approving.busy || declining.busy || reworking;
  const open = action.status === 'proposed' || busy;

  if (action.status === 'stale' && !busy && instead) {
    return (
      <Dialog title="Ways out" onClose={onClose}>
        <Notice tone="quiet" icon="repeat" role="status">
          <p>
            Something changed just now, so that is out of date. Kept has worked these out again.
          </p>
        </Notice>
        {instead}
      </Dialog>
    );
  }

  const decide = (approved: boolean) => async () => {
    await decideDraft({ plan_id: draft.plan_id, action_id: action.action_id }, approved).finally(
      live.reload,
    );
    onClose();
    if (approved) onApproved?.();
  };

  return (
    <Dialog title={can('approve') ? words.title : "I've asked a grown-up"} onClose={onClose}>
      {/* Takes the first focus, which would otherwise scroll the dialog down to its plan. */}
      <p tabIndex={-1}>
        {isDemo.value && <Tag tone="caution">Simulated</Tag>} {action.summary}
      </p>
      {reworked && (
        <Notice tone="quiet" icon="repeat" role="status">
          <p>Something changed just now, so Kept has worked this out again.</p>
        </Notice>
      )}
      {kindOf(action.action).preview(new Facts(action.preview))}
      <div class="draft-decision stack-tight">
        {!reworking && <Failure text={approving.failure ?? declining.failure} />}
        {!open && (
          <Notice tone={statuses[action.status].tone} role="status">
            {statuses[action.status].label}. {action.note}
          </Notice>
        )}
        {open && (
          <p class="small soft">
            Nothing changes until {can('approve') ? 'you say' : 'they say'} yes.
          </p>
        )}
        <div class="dialog-buttons">
          {open && can('approve') ? (
            <>
              <Button
                busy={declining.busy}
                unavailable={busy}
                onClick={() => declining.send(decide(false))}
              >
                {words.no}
              </Button>
              <Button
                look="primary"
                icon="check"
                busy={approving.busy || reworking}
                unavailable={busy || settling}
                onClick={() => approving.send(decide(true))}
              >
                {words.yes}
              </Button>
            </>
          ) : (
            <Button onClick={onClose}>OK</Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
