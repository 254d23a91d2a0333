import './DelaysPage.css';
import { useState } from 'preact/hooks';
import { ChangeDock } from '../../changes/ChangeDock';
import { Notice } from '../../components/Notice';
import { Empty, Page, Pending } from '../../components/Page';
import { dateName, spoken } from '../../departure/clock';
import { can } from '../../kept/household';
import { Siblings } from '../../shell/Siblings';
import { labelFor } from '../../text/words';
import { ComingUp } from './ComingUp';
import { Covers } from './Covers';
import { DemoScenarios } from './DemoScenarios';
import { ImpactMap } from './ImpactMap';
import { Notices } from './Notices';
import { Offers } from './Offers';
import { Options } from './Options';
import { Plans } from './Plans';
import { Situation } from './Situation';
import { type PartProps, useRecovery } from './use-recovery';
import { WhatHappened } from './WhatHappened';

export function DelaysPage() {
  const { live, calendars, report } = useRecovery();
  const [resets, setResets] = useState(0);
  const context = live.data.value;
  if (!context || !calendars || live.refusal.value) {
    return (
      <Page wide title="Delays">
        <Siblings />
        <Pending live={live} />
      </Page>
    );
  }
  const offline = context.blockers.some(({ service }) => service === 'calendar');
  if (calendars.length === 0 && !context.disruption && !offline) return <NoCalendar />;

  const parts = { context, report };
  const atRisk = context.impact.edges.length > 0;
  return (
    <Page wide title="Delays" lead={`${dateName(context.date)} · now ${spoken(context.now)}`}>
      <Siblings />
      <DemoScenarios context={context} onReset={() => setResets(resets + 1)} />
      <div class={atRisk ? 'delay delay-mapped' : 'delay'}>
        <div class="delay-situation">
          <WhatHappened key={[context.scenario, resets].join()} {...parts} />
          <Situation {...parts} />
          <Blockers {...parts} />
        </div>
        <Covers context={context} />
        {atRisk && <Options {...parts} />}
        {atRisk && <Offers {...parts} />}
        <Plans plans={context.plans} />
        {atRisk && (
          <div class="delay-map">
            <ImpactMap impact={context.impact} date={context.date} />
          </div>
        )}
      </div>
      <div class="delays-columns">
        <ComingUp context={context} calendars={calendars} />
        <Notices context={context} />
      </div>
      <ChangeDock />
    </Page>
  );
}

function Blockers({ context: { blockers } }: PartProps) {
  if (blockers.length === 0) return null;
  return (
    <Notice tone="caution" icon="plug">
      <ul class="stack-tight" aria-label="What Kept can't use">
        {blockers.map(({ service, reason }) => (
          <li key={service + reason}>
            <strong>{labelFor(service)}:</strong> {reason}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function NoCalendar() {
  return (
    <Page wide title="Delays">
      <Siblings />
      <Empty icon="detour" title="Running late? Kept works out the rest">
        <p>
          Say “I'm stuck, forty minutes late”, and Kept finds what that puts at risk, compares what
          can still work, and asks before it tells anyone. It needs the family calendar first.
        </p>
        {can('admin') ? (
          <a class="button button-primary" href="#/connections">
            Connect a calendar
          </a>
        ) : (
          <p>A grown-up can connect one.</p>
        )}
      </Empty>
    </Page>
  );
}
