import { useEffect, useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Name } from '../../components/Name';
import { Failure } from '../../components/Notice';
import { Pending, Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { useTaps } from '../../components/use-taps';
import { useLive } from '../../kept/live';
import { forget, readWordings, type Wordings } from '../../kept/voice-api';
import { answering } from '../../talk/conversation';
import { moment } from '../../text/times';
import { TeachDialog } from './TeachDialog';

/** The next row moves up under the finger, and a double tap must not remove that too. */
const SETTLE_MS = 500;

export function OwnWords() {
  const live = useLive('household', readWordings);
  const [teaching, setTeaching] = useState<{ missed?: string }>();
  // Kept tells no page of a new miss, but one may just have been said on this one.
  useEffect(() => {
    if (!answering.value && live.data.value) live.reload();
  }, [answering.value]);
  const missedRemoval = useRemoval(live.set);
  const taughtRemoval = useRemoval(live.set);
  if (!live.data.value) return <Pending live={live} />;

  const { missed, taught } = live.data.value;
  return (
    <>
      <Section
        title="What I didn't understand"
        lead="This list stays at home, and each line goes after 14 days."
      >
        <Failure text={missedRemoval.failure} />
        <Rows empty="Nothing lately.">
          {missed.map(({ text, who, at }) => (
            <Row
              key={text}
              icon="ask"
              title={text}
              detail={
                <>
                  <Name text={who} />, {moment(at)}
                </>
              }
            >
              <Button
                small
                look="quiet"
                label={`Teach ${text}`}
                onClick={() => setTeaching({ missed: text })}
              >
                Teach
              </Button>
              {missedRemoval.button(text)}
            </Row>
          ))}
        </Rows>
      </Section>
      <Section
        title="Our own words"
        lead="Nicknames and sayings that you have taught Kept. They stay at home."
        action={
          <Button small icon="plus" onClick={() => setTeaching({})}>
            Teach a wording
          </Button>
        }
      >
        <Failure text={taughtRemoval.failure} />
        <Rows empty="None yet.">
          {taught.map(({ said, means }) => (
            <Row
              key={said}
              icon="microphone"
              title={said}
              detail={
                <>
                  Means <Name text={means} />
                </>
              }
            >
              {taughtRemoval.button(said)}
            </Row>
          ))}
        </Rows>
      </Section>
      {teaching && (
        <TeachDialog {...teaching} onTaught={live.set} onClose={() => setTeaching(undefined)} />
      )}
    </>
  );
}

function useRemoval(onRemoved: (wordings: Wordings) => void) {
  const { tap, failure } = useTaps();
  async function remove(said: string) {
    onRemoved(await forget(said));
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  }
  return {
    failure,
    button: (said: string) => (
      <Button look="quiet" label={`Remove ${said}`} {...tap(said, () => remove(said))}>
        Remove
      </Button>
    ),
  };
}
