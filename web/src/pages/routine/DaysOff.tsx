import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { FormDialog } from '../../components/Dialog';
import { TextField } from '../../components/Fields';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { dateAndYear } from '../../departure/clock';
import type { Changer } from '../../departure/use-changes';
import type { Week } from '../../kept/departure-types';
import { can } from '../../kept/household';
import { useRequest } from '../../kept/use-request';

export function DaysOff({ week, changer }: { week: Week; changer: Changer }) {
  const [adding, setAdding] = useState(false);
  const add = can('propose') && (
    <Button small icon="plus" onClick={() => setAdding(true)}>
      Add days off
    </Button>
  );
  return (
    <Section title="Days off" action={add}>
      <Rows empty="None. Add a holiday or half-term, and nobody has to get out of the door on those days.">
        {week.days_off.map((range) => {
          const dates = [...new Set([range.from, range.to])].map(dateAndYear).join(' to ');
          return (
            <Row key={range.from} icon="sun" title={dates}>
              {can('propose') && (
                <Button
                  small
                  look="quiet"
                  label={`Remove ${dates}`}
                  onClick={() => changer.sendWeek({ remove_days_off: [range] })}
                >
                  Remove
                </Button>
              )}
            </Row>
          );
        })}
      </Rows>
      {adding && <AddDaysOff changer={changer} onClose={() => setAdding(false)} />}
    </Section>
  );
}

function AddDaysOff({ changer, onClose }: { changer: Changer; onClose: () => void }) {
  const [from, setFrom] = useState('');
  const [to, setTo] = useState('');
  const [first = from, last = from] = [from, to || from].sort();
  const changes = { add_days_off: [{ from: first, to: last }] };
  return (
    <FormDialog
      title="Days off"
      request={useRequest()}
      submitLabel="Add"
      onSubmit={() => changer.updateWeek(changes).then(onClose)}
      onClose={onClose}
    >
      <div class="field-pair">
        <TextField
          required
          label="First day"
          place="from"
          type="date"
          value={from}
          onChange={setFrom}
        />
        <TextField label="Last day, if more" place="to" type="date" value={to} onChange={setTo} />
      </div>
    </FormDialog>
  );
}
