import { Name } from '../../components/Name';
import { Notice } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Rows } from '../../components/Rows';
import type { Span, Summary } from '../../kept/today-types';

export function Events({ summary, span }: { summary: Summary; span: Span }) {
  const { events, as_of: asOf, setup, demo } = summary;
  if (!setup.calendar && !demo && events.length === 0) {
    return (
      <Section title="What's on">
        <p class="rows-empty small soft">
          Kept hasn't seen your calendar. <a href="#/connections">Connect a calendar</a>
        </p>
      </Section>
    );
  }
  return (
    <Section
      title="What's on"
      action={
        <a class="button button-quiet button-small" href="#/week">
          Who is on what
        </a>
      }
    >
      {asOf && (
        <Notice tone="caution">
          <p>The calendar can't be read just now. This is as of {asOf}.</p>
        </Notice>
      )}
      <EventRows
        events={events}
        empty={
          asOf
            ? 'It showed no events then.'
            : `Nothing ${span === 'today' ? 'more ' : ''}in the calendar.`
        }
      />
    </Section>
  );
}

function EventRows({ events, empty }: { events: Summary['events']; empty: string }) {
  return (
    <Rows empty={empty}>
      {events.map(({ title, when }, index) => (
        <li key={index} class="today-event">
          <strong>
            <Name text={title} />
          </strong>
          <span class="small soft">{when}</span>
        </li>
      ))}
    </Rows>
  );
}
