import { Lines } from '../components/Lines';
import { spoken } from '../departure/clock';
import type { Facts } from './facts';
import type { Kind } from './kind';

function whenOf(facts: Facts): string | undefined {
  const [every, at] = [facts.text('every'), facts.text('at')];
  // The summary names a week's days, which may be several.
  if (every === 'week') return at && `At ${spoken(at)} on those days`;
  return every && at && `Every ${every} at ${spoken(at)}`;
}

const terms = (facts: Facts) => (
  <Lines
    lines={[
      ['When', whenOf(facts)],
      ['Files now', facts.count('files')],
      ['Size now', facts.size('bytes')],
    ]}
  />
);

export const schedule: Kind = {
  icon: 'repeat',
  recheckable: false,
  evidence: terms,
  preview: (facts) => (
    <div class="stack-tight">
      {terms(facts)}
      <p class="small soft">
        You approve once. After that Kept asks nothing, and tells you if a run didn't happen. You
        can stop it on Today at any time.
      </p>
    </div>
  ),
};
