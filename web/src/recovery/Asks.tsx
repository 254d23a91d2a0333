import './Asks.css';
import { preview, refOf } from '../changes/changes';
import { textLinkOf } from '../changes/wording';
import { Button } from '../components/Button';
import { Failure, Tag, type Tone } from '../components/Notice';
import { OutsideLink } from '../components/OutsideLink';
import { useTaps } from '../components/use-taps';
import { can } from '../kept/household';
import { useLive } from '../kept/live';
import { call } from '../kept/tools';
import type { Ask } from '../kept/week-types';
import { readPlan } from '../ledger/read-plan';

const states: Record<Ask['state'], { label: string; tone: Tone }> = {
  waiting: { label: 'Asked, no answer', tone: 'caution' },
  cannot_hear: { label: "Asked, but Kept can't read replies", tone: 'caution' },
  not_sent: { label: 'Not sent', tone: 'bad' },
  unclear: { label: 'Replied, but not yes or no', tone: 'caution' },
  yes: { label: 'Said yes', tone: 'good' },
  no: { label: "Can't", tone: 'quiet' },
  stood_down: { label: 'Stood down', tone: 'quiet' },
  outdated: { label: 'Asked before it changed', tone: 'caution' },
  assigned: { label: 'Down for it', tone: 'good' },
};

export const isAwaited = ({ state }: Ask) =>
  state === 'waiting' || state === 'cannot_hear' || state === 'unclear';

interface Props {
  runId: string;
  asks: Ask[];
  /** Nothing is left to decide. */
  settled?: boolean;
  onDrafted?: () => void;
}

/** Who has been asked to do a run, and what an adult can do about each. Needs a ChangeDock. */
export function Asks({ asks, ...props }: Props) {
  if (asks.length === 0) return null;
  return (
    <ul class="asks" aria-label="Who was asked">
      {asks.map((ask) => (
        <li key={ask.contact + ask.action_id}>
          <p class="cluster" aria-live="polite">
            <strong>{ask.contact}</strong>{' '}
            <Tag tone={states[ask.state].tone}>{states[ask.state].label}</Tag>{' '}
            {ask.via && ask.state !== 'not_sent' && <span class="small soft">{ask.via}</span>}
          </p>
                    {ask.words && (
            <p class="small">
              <q>{ask.words}</q>
            </p>
          )}
          {can('approve') && !props.settled && ask.plan_id && <Moves ask={ask} {...props} />}
        </li>
      ))}
    </ul>
  );
}

function Moves({ ask, runId, onDrafted }: Omit<Props, 'asks'> & { ask: Ask }) {
  const { tap, failure } = useTaps();
  const { contact, state } = ask;
  const target = refOf(ask);
  const plan = useLive('plans', () => readPlan(ask.plan_id)).data.value;
  const action = plan?.actions.find(({ action_id }) => action_id === ask.action_id);
  if (!action) return null;

  const isMessage = action.action === 'message';
  const isOpen = isAwaited(ask) || state === 'not_sent';
  const afterAll = isOpen ? '' : ' after all';
  const passOn = (outcome: 'done' | 'not_done') =>
    tap(outcome, () => call('report_outcome', { ...target, outcome }));
  const sendAgain = tap('again', async () => {
    preview(
      state === 'not_sent'
        ? await call('finish_action', target)
        : await call('draft_cover', { run_ids: [runId], ask: [contact] }),
    );
    onDrafted?.();
  });
  const takeBack = tap('undo', async () => {
    preview(await call('undo_action', target), true);
    onDrafted?.();
  });
  return (
    <>
      <div class="cluster">
        {isAwaited(ask) && <OutsideLink href={textLinkOf(action)}>Open the text</OutsideLink>}
        {isMessage && (state === 'not_sent' || state === 'outdated') && (
          <Button look="primary" icon="repeat" {...sendAgain}>
            {state === 'not_sent' ? 'Send again' : 'Ask again'}
          </Button>
        )}
        {isMessage && (isOpen || state === 'no') && (
          <Button label={`${contact} said yes${afterAll}`} {...passOn('done')}>
            Said yes{afterAll}
          </Button>
        )}
        {isMessage && (isOpen || state === 'yes') && (
          <Button label={`${contact} said no${afterAll}`} {...passOn('not_done')}>
            Said no{afterAll}
          </Button>
        )}
        {(isAwaited(ask) || state === 'yes') && (
          <Button look="quiet" label={`Stand down: ${contact}`} {...takeBack}>
            Stand down
          </Button>
        )}
        {state === 'assigned' && (
          <Button look="quiet" label={`Undo: ${contact}`} {...takeBack}>
            Undo
          </Button>
        )}
      </div>
      <Failure text={failure} />
    </>
  );
}
