import { Empty, Section } from '../../components/Page';
import type { Idea, JamView } from '../../jam/types';
import { isGuess, timecode } from '../../jam/wording';
import { count } from '../../text/quantities';
import { IdeaCard } from './IdeaCard';
import type { TimelineProps } from './Timeline';
import type { Actions } from './use-actions';

const WHAT_A_NEAR_MISS_IS =
  'a few seconds of something new, played once and not kept, before a return to a loop';

function summaryOf(jam: JamView, guesses: number): string {
  const found = jam.near_misses.length;
  const unsure = guesses > 0 ? ` Kept is less sure of ${count(guesses, 'guess', 'guesses')}.` : '';
  if (found > 0)
    return `${count(found, 'near-miss', 'near-misses')}, the most promising first.${unsure}`;
  const apart = jam.markers.length > 0 ? ' outside what you kept' : '';
  const yet = jam.state === 'recording' ? ' yet' : '';
  const instead = guesses > 0 ? ` Kept has ${count(guesses, 'guess', 'guesses')} instead.` : '';
  return `No near-miss${yet}${apart}.${instead} A near-miss is ${WHAT_A_NEAR_MISS_IS}.`;
}

export function Ideas({ actions, ...timeline }: TimelineProps & { actions: Actions }) {
  const { jam, selected, select } = timeline;
  if (!selected) {
    return (
      <Empty icon="look" title={`Nothing stood out${jam.state === 'recording' ? ' yet' : ''}`}>
        <p>Kept listens for {WHAT_A_NEAR_MISS_IS}.</p>
      </Empty>
    );
  }
  const guesses = jam.guesses.filter(isGuess);
  const last = jam.guesses.find(({ kind }) => kind === 'last_played');
  const choice = (idea: Idea) =>
    ({
      type: 'button',
      class: 'button button-plain button-small',
      'aria-pressed': idea.id === selected.id,
      onClick: () => select(idea),
    }) as const;
  return (
    <Section title="What you walked past" lead={summaryOf(jam, guesses.length)}>
      <div class="miss-choices">
        {jam.near_misses.map((miss, index) => (
          <button key={miss.id} {...choice(miss)}>
            <span class="unseen">Near-miss</span> <span class="miss-rank">{index + 1}</span>{' '}
            {timecode(miss.peak)}
          </button>
        ))}
        {guesses.map((guess) => (
          <button key={guess.id} {...choice(guess)}>
            <span class="soft">Guess</span> {timecode(guess.peak)}
          </button>
        ))}
        {last && <button {...choice(last)}>The last thing I played</button>}
      </div>
      <IdeaCard {...timeline} selected={selected} actions={actions} />
    </Section>
  );
}
