import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Failure, Notice } from '../../components/Notice';
import { useTaps } from '../../components/use-taps';
import { moment } from '../../text/times';
import { capitalised } from '../../text/words';
import { forgetRestored, lastRestored } from '../recover/restoring';
import { restoreEverything } from './tasks';

/** What is left to do once a household is back. It stays until it is dismissed. */
export function JustRestored() {
  const [restored, setRestored] = useState(lastRestored);
  const { tap, failure } = useTaps();
  if (!restored) return null;

  function dismiss() {
    forgetRestored();
    setRestored(undefined);
  }
  return (
    <section class="card padded stack" aria-labelledby="restored-title">
      <h2 id="restored-title">Your household is back</h2>
      <p class="soft">
        It is as it was {moment(restored.saved_at)}. If your files are missing too, restore them
        next. You'll see a preview first.
      </p>
      {restored.to_enter_again.length > 0 && (
        <Notice tone="caution" icon="key">
          <strong>These need entering again</strong>
          <ul class="stack-tight">
            {restored.to_enter_again.map((secret) => (
              <li key={secret}>{capitalised(secret)}</li>
            ))}
          </ul>
        </Notice>
      )}
      <div class="cluster">
        <Button look="primary" icon="undo" {...tap('restore', restoreEverything)}>
          Restore everything
        </Button>
        <Button small look="quiet" onClick={dismiss}>
          I'm done
        </Button>
      </div>
      <Failure text={failure} />
    </section>
  );
}
