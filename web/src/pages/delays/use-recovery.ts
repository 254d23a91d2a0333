import { useEffect } from 'preact/hooks';
import { connectionState } from '../../kept/connection';
import { isDemo } from '../../kept/household';
import { useLive } from '../../kept/live';
import type { Context, Report } from '../../kept/recovery-types';
import { call } from '../../kept/tools';

// Options run out as time passes, which no topic announces.
const READ_EVERY_MS = 60_000;

export interface PartProps {
  context: Context;
  report: (report: Report) => Promise<void>;
}

export function useRecovery() {
  const live = useLive('recovery', () => call('prepare_recovery_context', {}));
  const agenda = useLive('recovery', () => call('get_calendar_events', {}));

  useEffect(() => {
    const timer = setInterval(() => {
      if (connectionState.value !== 'connected' || isDemo.value) return;
      live.reload();
      agenda.reload();
    }, READ_EVERY_MS);
    return () => clearInterval(timer);
  }, []);

  const report = (args: Report) => call('prepare_recovery_context', args).then(live.set);
  return { live, calendars: agenda.data.value?.calendars, report };
}
