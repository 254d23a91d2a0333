import { Tabs } from '../../components/Tabs';
import { dateNow } from '../../departure/clock';
import type { Today } from '../../kept/departure-types';
import { useLive } from '../../kept/live';
import { hasMorning } from '../../kept/results';
import { call } from '../../kept/tools';
import { visible } from '../../text/words';

/** Those of the next routine's day and, when that is another day, any that today still has. */
async function readNames(): Promise<string[]> {
  const next = await call('read_departure', {});
  if (!hasMorning(next)) return [];
  const date = dateNow(next);
  if (next.date <= date) return next.routines;
  const { routine } = await call('read_departure', { date });
  return routine ? [...next.routines, routine.id] : next.routines;
}

export function RoutineTabs({ today }: { today: Today }) {
  const others = useLive('departure', readNames).data.value ?? [];
  const tabs = [...new Set([...others, ...today.routines])].map((name) => ({
    name,
    path: encodeURIComponent(name),
    label: visible(name),
  }));
  const current = tabs.find(({ name }) => name === today.routine.id);
  if (!current || tabs.length < 2) return null;
  return (
    <div class="routine-tabs">
      <Tabs label="Routines" page="morning" tabs={tabs} current={current} />
    </div>
  );
}
