import './TodayPage.css';
import { useEffect } from 'preact/hooks';
import { Icon } from '../../components/Icon';
import { Page, Pending } from '../../components/Page';
import { Tabs } from '../../components/Tabs';
import { dateName, dayAfter, spoken } from '../../departure/clock';
import { connectionState } from '../../kept/connection';
import { type Live, useLive } from '../../kept/live';
import { summaryTopics, today } from '../../kept/today';
import type { Span, Summary } from '../../kept/today-types';
import { call } from '../../kept/tools';
import { SetupReminder } from '../setup/SetupReminder';
import { isUntouched, Welcome } from '../setup/Welcome';
import { Attention } from './Attention';
import { Departure } from './Departure';
import { DemoTour } from './DemoTour';
import { Done } from './Done';
import { Events } from './Events';
import { Schedules } from './Schedules';

// The day changes as time passes, which no topic announces.
const READ_EVERY_MS = 30_000;

interface Tab {
  path: string;
  span: Span;
  label: string;
}

const TODAY: Tab = { path: '', span: 'today', label: 'Today' };
const TABS: Tab[] = [
  TODAY,
  { path: 'tomorrow', span: 'tomorrow', label: 'Tomorrow' },
  { path: 'week', span: 'week', label: 'This week' },
];

export function TodayPage({ item }: { item?: string }) {
  const tab = TABS.find(({ path }) => path === item);
  if (tab) return <OtherSpan tab={tab} />;
  const summary = today.data.value;
  return summary && isUntouched(summary) ? <Welcome /> : <Day tab={TODAY} live={today} />;
}

function OtherSpan({ tab }: { tab: Tab }) {
  const live = useLive(summaryTopics, () => call('get_today', { view: tab.span }));
  return <Day tab={tab} live={live} />;
}

function leadOf({ date, now }: Summary, span: Span, stale: boolean): string {
  if (span === 'tomorrow') return dateName(dayAfter(date));
  if (span === 'week') return `Seven days from ${dateName(date)}`;
  return `${dateName(date)} · ${stale ? 'as of' : 'now'} ${spoken(now)}`;
}

function Day({ tab, live }: { tab: Tab; live: Live<Summary> }) {
  const summary = live.refusal.value ? undefined : live.data.value;
  const stale = connectionState.value !== 'connected';

  useEffect(() => {
    const read = () => {
      if (connectionState.value === 'connected') live.reload();
    };
    if (live.data.value) read();
    const timer = setInterval(read, READ_EVERY_MS);
    return () => clearInterval(timer);
  }, [live]);

  return (
    <Page
      wide
      title={tab.label}
      lead={summary && leadOf(summary, tab.span, stale)}
      action={
        <a class="button button-plain button-small beside-title" href="#/delays">
          <Icon name="detour" />
          Running late?
        </a>
      }
    >
      <Tabs label="Which days" page="today" tabs={TABS} current={tab} />
      {summary ? (
        <div class="today">
          <div>
            {tab.span !== 'tomorrow' && <Attention items={summary.attention} stale={stale} />}
            {tab.span === 'week' ? (
              <Done done={summary.done} />
            ) : (
              <Departure summary={summary} stale={stale} tomorrow={tab.span === 'tomorrow'} />
            )}
            {tab === TODAY && <SetupReminder summary={summary} />}
            {summary.demo && tab === TODAY && <DemoTour />}
          </div>
          <div>
            <Events summary={summary} span={tab.span} />
            <Schedules schedules={summary.schedules} />
          </div>
        </div>
      ) : (
        <Pending live={live} />
      )}
    </Page>
  );
}
