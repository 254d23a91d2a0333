import { useEffect, useState } from 'preact/hooks';
import type { Explanation, Idea, JamView } from '../../jam/types';
import { keyAndTempo } from '../../jam/wording';
import { connectionState } from '../../kept/connection';
import { failureText } from '../../kept/failures';
import { call } from '../../kept/tools';
import { capitalised, labelFor } from '../../text/words';

/** The last thing played changes with every note, so it is explained once the player pauses. */
const SETTLED_MS = 2500;

interface Answer {
  told?: Explanation;
  failure?: string;
}

export function useExplanation({ jam_id, state }: JamView, { id, kind }: Idea): Answer {
  const [answer, setAnswer] = useState<Answer & { id: string }>();
  const connected = connectionState.value === 'connected';
  useEffect(() => {
    if (answer?.id === id && answer.told) return;
    let wanted = true;
    const ask = async () => {
      const given = await call('explain_near_miss', { jam_id, near_miss_id: id }).then(
        (told) => ({ told }),
        (reason: unknown) => ({ failure: failureText(reason) }),
      );
      if (wanted) setAnswer({ id, ...given });
    };
    const timer = setTimeout(ask, state === 'recording' && kind === 'last_played' ? SETTLED_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [id, connected]);
  return answer?.id === id ? answer : {};
}

export function Explained({ told }: { told: Explanation }) {
  const { chords, changes, ending } = told;
  const measured = keyAndTempo(told);
  const harmony =
    chords.length > 0 ? changes.find(({ aspect }) => aspect === 'harmony') : undefined;
  const before = (was: string) => (
    <p class="soft">
      {ending === 'returned' ? 'In the loop' : 'Before'}: {was}
    </p>
  );
  return (
    <>
      <div class="stack-tight">
        <p class="miss-explanation">{told.explanation}</p>
        {told.worded_by === 'model' && (
          <p class="small soft">Worded by a model, from what Kept measured.</p>
        )}
        {measured && <p class="small soft">Its take: {measured}</p>}
      </div>
      <dl class="miss-changes small">
        {chords.length > 0 && (
          <div>
            <dt class="eyebrow">Chords</dt>
            <dd>
              <ol class="chords" aria-label="Chords">
                {chords.map((chord, index) => (
                  <li key={index}>{chord}</li>
                ))}
              </ol>
              {harmony && before(harmony.was)}
            </dd>
          </div>
        )}
        {changes
          .filter((change) => change !== harmony)
          .map(({ aspect, was, became }) => (
            <div key={aspect}>
              <dt class="eyebrow">{labelFor(aspect)}</dt>
              <dd>
                <strong>{capitalised(became)}</strong>
                {before(was)}
              </dd>
            </div>
          ))}
      </dl>
    </>
  );
}
