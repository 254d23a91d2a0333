import { useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { Dialog, DoneButton, FormDialog } from '../components/Dialog';
import { Choice } from '../components/Fields';
import { Failure } from '../components/Notice';
import { OutsideLink } from '../components/OutsideLink';
import { useLive } from '../kept/live';
import { call } from '../kept/tools';
import { useRequest } from '../kept/use-request';
import { kindOf } from '../kinds';
import { Facts } from '../kinds/facts';
import { statuses } from '../ledger/wording';
import { announce, asItIsNow, type Change, decide, hasFailed, previewed, refOf } from './changes';
import { textLinkOf } from './wording';

const headlineOf = ({ action, preview, summary }: Change) =>
  kindOf(action).headline(new Facts(preview)) ?? summary;

const close = () => (previewed.value = undefined);

function submitLabelOf(changes: Change[]): string {
  const [only, ...others] = changes;
  if (only?.action !== 'message' || others.length > 0) return 'Approve';
  return textLinkOf(only) ? 'Send by text' : 'Send';
}

/** Exactly what will happen. Leaving it declines the draft, so that nothing is left waiting. */
export function PreviewDialog({ changes, isUndo }: { changes: Change[]; isUndo?: boolean }) {
  const [leftOut, setLeftOut] = useState<Change[]>([]);
  const [decided] = useState(new Map<Change, Change>());
  const [texts, setTexts] = useState<Change[]>();
  const request = useRequest();
  const [first, second] = changes;
  // The same draft may be open on another device, and the facts under it may change.
  const current = useLive('plans', () => Promise.all(changes.map(asItIsNow))).data.value ?? changes;

  async function approve() {
    // A second try after a refusal carries on from there.
    for (const change of changes)
      if (!decided.has(change))
        decided.set(change, await decide(change, !leftOut.includes(change)));
    const done = [...decided.values()].filter(({ status }) => status !== 'declined');
    if (done.length > 0) announce(done, isUndo);
    const byHand = done.filter((change) => textLinkOf(change) && !hasFailed(change));
    if (byHand.length > 0) setTexts(byHand);
    else close();
  }

  function leave() {
    close();
    if (request.busy) return;
    // A draft that can't be declined just now lapses by itself.
    for (const change of changes)
      if (!decided.has(change)) decide(change, false).catch(() => undefined);
  }

  if (texts) return <Texts texts={texts} />;
  if (!request.busy && decided.size === 0 && current.every(({ status }) => status !== 'proposed'))
    return <Overtaken changes={current} />;
  return (
    <FormDialog
      title={first && !second ? headlineOf(first) : 'Here is what Kept would do'}
      request={request}
      submitLabel={submitLabelOf(changes)}
      onSubmit={approve}
      onClose={leave}
    >
      {changes.map((change) => (
        <div key={change.action_id} class={second ? 'previewed stack-tight' : undefined}>
          {second && (
            <Choice
              label={headlineOf(change)}
              checked={!leftOut.includes(change)}
              onChange={(wanted) =>
                setLeftOut(wanted ? leftOut.filter((one) => one !== change) : [...leftOut, change])
              }
            />
          )}
          {kindOf(change.action).preview(new Facts(change.preview))}
        </div>
      ))}
    </FormDialog>
  );
}

function overtakenWords({ status, note }: Change): string {
  if (status === 'stale') return `${statuses.stale.label}. ${note ?? ''}`;
  return status === 'declined'
    ? 'This was declined just now, somewhere else.'
    : "This was approved just now, somewhere else, so there's no need to do it again.";
}

function Overtaken({ changes }: { changes: Change[] }) {
  return (
    <Dialog title="Nothing to approve" onClose={close}>
      {changes.map((change) => (
        <p key={change.action_id}>
          <strong>{headlineOf(change)}:</strong> {overtakenWords(change)}
        </p>
      ))}
      <DoneButton onClick={close} />
    </Dialog>
  );
}

/** Kept can't send a text. A request stays open for its answer; anything else ends here. */
function Texts({ texts }: { texts: Change[] }) {
  const request = useRequest();
  async function sent() {
    for (const text of texts.filter(({ preview }) => preview.purpose !== 'ask'))
      await call('report_outcome', { ...refOf(text), outcome: 'done' });
    close();
  }
  return (
    <Dialog title="Now send it from your phone" onClose={close}>
      <p class="soft">
        The words are filled in for you.
        {texts.some(({ preview }) => preview.purpose === 'ask') &&
          ' When they answer you, pass it on to Kept.'}
      </p>
      {texts.map((text) => (
        <div key={text.action_id} class="stack-tight">
          {texts.length > 1 && <h3>{headlineOf(text)}</h3>}
          <blockquote class="letter" dir="auto">
            {new Facts(text.preview).text('text')}
          </blockquote>
          <div>
            <OutsideLink href={textLinkOf(text)}>
              {`Open the text to ${new Facts(text.preview).text('to') ?? ''}`}
            </OutsideLink>
          </div>
        </div>
      ))}
      <Failure text={request.failure} />
      <div class="dialog-buttons">
        <Button busy={request.busy} onClick={() => request.send(sent)}>
          I've sent it
        </Button>
      </div>
    </Dialog>
  );
}
