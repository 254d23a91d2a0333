import { apply } from '../../changes/changes';
import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { useTaps } from '../../components/use-taps';
import { call } from '../../kept/tools';
import type { Candidate, Run, Week } from '../../kept/week-types';
import { isAwaited } from '../../recovery/Asks';
import { cover, offerOf } from './cover';
import { close } from './sheet';

/** Everyone who might do a run: those who are free, the fairest first, and then the rest. */
export function Candidates({ week, run }: { week: Week; run: Run }) {
  const { tap, failure } = useTaps(close);
  const taken = [run.who, ...run.asks.filter(isAwaited).map(({ contact }) => contact)];
  const free = run.could.filter(({ name }) => !taken.includes(name));
  const others = week.people
    .filter(({ name, role }) => role !== 'child' && !taken.includes(name))
    .filter(({ name }) => !free.some((one) => one.name === name))
    .map(({ name, role }) => ({ name, is_adult: role === 'adult' }));
  const helpers = free.filter(({ is_adult }) => !is_adult).map(({ name }) => name);
  const inTurn = () => call('draft_cover', { run_ids: [run.run_id], ask: helpers }).then(apply);
  const button = (who: Candidate) => (
    <Button
      key={who.name}
      look={who === free[0] && !run.who ? 'primary' : 'plain'}
      {...tap(who.name, () => cover([run], who))}
    >
      {offerOf(who)}
    </Button>
  );
  return (
    <>
      {free.length > 0 && (
        <div class="stack-tight">
          <p class="eyebrow">{run.who ? 'Or instead' : 'Who could, the fairest first'}</p>
          <div class="cluster">
            {free.map(button)}
            {helpers.length > 1 && (
              <Button {...tap('in turn', inTurn)}>Ask the helpers in turn</Button>
            )}
          </div>
        </div>
      )}
      {others.length > 0 && (
        <div class="stack-tight">
          <p class="eyebrow">May not be free</p>
          <div class="cluster">{others.map(button)}</div>
        </div>
      )}
      <Failure text={failure} />
    </>
  );
}
