import { Disclosure } from '../../components/Disclosure';
import { Lines } from '../../components/Lines';
import { spoken } from '../../departure/clock';
import { titleAndDoer } from '../../departure/outlook';
import type { Today } from '../../kept/departure-types';

const meanings: Record<Today['status'], string> = {
  OPTIMAL: 'It is proved that no better plan exists.',
  FEASIBLE: 'This plan works. A better one may exist.',
  INFEASIBLE: 'It is proved that no order of these tasks finishes in time.',
  UNKNOWN: 'The search ran out of time, so it claims nothing.',
};

const levels: Partial<Record<string, string>> = {
  priority: 'most optional tasks',
  finish: 'earliest finish',
  start_sum: 'least waiting',
};

export function SolverDetails({ today }: { today: Today }) {
  const conflict = today.conflict.map((id) => titleAndDoer(today.routine, id)).join(', ');
  return (
    <Disclosure summary="How Kept knows">
      <p class="soft">
        {meanings[today.status]} The chance of being on time comes from simulating tasks that
        overrun, and is only as good as your estimates.
      </p>
      <Lines
        lines={[
          ['Solver status', today.status],
          ['Proved best for', today.proved.map((level) => levels[level] ?? level).join(', ')],
          [
            'Earliest departure, proved',
            today.earliest_departure && spoken(today.earliest_departure),
          ],
          [today.conflict_is_minimal ? 'Minimal conflict' : 'Conflict', conflict],
          ['Solved in', today.solve_ms === undefined ? '' : `${today.solve_ms.toFixed(2)} ms`],
          ['Revision', String(today.revision)],
          ['Time zone', today.time_zone],
        ]}
      />
    </Disclosure>
  );
}
