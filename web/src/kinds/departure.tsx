import { Lines } from '../components/Lines';
import { BeforeAndAfter } from '../departure/BeforeAndAfter';
import { dateName, spoken } from '../departure/clock';
import { PlanPreview } from '../departure/PlanPreview';
import type { Outlook } from '../kept/departure-types';
import type { Facts } from './facts';
import type { Kind } from './kind';

/** A report that applied at once has no plans in its preview, and nor has a day off. */
function outlookIn(facts: Facts, key: string): Outlook | undefined {
  const plan = facts.group(key);
  return plan.group('routine').text('now') ? (plan.fields as unknown as Outlook) : undefined;
}

export const departureUpdate: Kind = {
  icon: 'sunrise',
  previewOnReceipt: true,
  recheckable: false,
  undoHint: 'A report is undone at once. Anything else is previewed first.',
  preview: (facts) => {
    const before = outlookIn(facts, 'before');
    const after = outlookIn(facts, 'after');
    return before && after && <BeforeAndAfter before={before} after={after} />;
  },
  evidence: (facts) => {
    const date = facts.text('date');
    const time = (key: string) => spoken(facts.text(key) ?? '');
    return (
      <Lines
        lines={[
          ['Day', date && dateName(date)],
          ['To be ready by', time('deadline')],
          ['Ready at', time('finish')],
          ['Ready at the earliest', time('earliest_departure')],
        ]}
      />
    );
  },
  technical: (facts) => [
    ['Solver status', facts.text('status')],
    ['Revision of the plan', facts.count('revision')],
  ],
};

export const routineChange: Kind = {
  icon: 'calendar',
  previewOnReceipt: true,
  recheckable: false,
  preview: (facts) => {
    const after = outlookIn(facts, 'after');
    return after && <PlanPreview plan={after} />;
  },
  evidence: (facts) => (
    <Lines
      lines={[
        ['Routines saved', facts.count('routines')],
        ['Time zone', facts.text('time_zone')],
      ]}
    />
  ),
  technical: (facts) => [['Version of the routines', facts.count('version')]],
};
