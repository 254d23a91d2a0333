import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Dialog } from '../../components/Dialog';
import { TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import { Row, Rows } from '../../components/Rows';
import type { Result } from '../../kept/schema';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { onTheClock } from '../../text/times';
import { joined } from '../../text/words';
import { close, open } from './sheet';
import { weekAddress } from './WeekPicker';

export function FindDialog({ today }: { today: string }) {
  const [query, setQuery] = useState('');
  const [found, setFound] = useState<Result<'get_calendar_events'>>();
  const request = useRequest();
  const find = () => call('get_calendar_events', { query: query.trim() }).then(setFound);
  return (
    <Dialog title="Find an event" onClose={close}>
      <Form request={request} class="find-event" onSubmit={() => request.send(find)}>
        <TextField
          required
          label="Words in its title"
          place="query"
          value={query}
          onChange={setQuery}
        />
        <Button look="primary" icon="look" busy={request.busy}>
          Find
        </Button>
      </Form>
      <Failure text={request.failure} />
      <div class="stack-tight" aria-live="polite">
        {found && (
          <Rows empty="Nothing to come has those words in its title.">
            {found.events.map((event) => {
              const { date } = onTheClock(event.start);
              const name = `${event.title}, ${event.when}`;
              return (
                <Row
                  key={event.event_id}
                  icon="calendar"
                  title={event.title}
                  detail={joined(event.when, event.place)}
                >
                  <a
                    class="button button-quiet button-small"
                    aria-label={`See its week: ${name}`}
                    href={weekAddress(date, today)}
                    onClick={close}
                  >
                    See its week
                  </a>
                  {event.can_move && (
                    <Button
                      small
                      look="quiet"
                      label={`Change ${name}`}
                      onClick={open({ is: 'event', event })}
                    >
                      Change
                    </Button>
                  )}
                </Row>
              );
            })}
          </Rows>
        )}
        {found?.truncated && <p class="small soft">There are more. Add a word to narrow it.</p>}
      </div>
    </Dialog>
  );
}
