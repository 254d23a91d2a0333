import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Dialog } from '../../components/Dialog';
import { Failure } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { syncCalendars } from '../../kept/connections-api';
import { useRequest } from '../../kept/use-request';
import type { PartProps } from './part';
import { calendarForms, type ServiceForm } from './service-forms';
import { ServiceDialog } from './ServiceDialog';
import { ServiceRow } from './ServiceRow';

export function Calendars(props: PartProps) {
  const { setup, onSetup } = props;
  const [adding, setAdding] = useState<ServiceForm | 'choosing'>();
  const syncing = useRequest();
  const stopAdding = () => setAdding(undefined);
  const rows = setup.connections.flatMap((connection) => {
    if (connection.kind === 'simulated')
      return <Row key={connection.id} icon="calendar" title={connection.name} detail="Simulated" />;
    const form = calendarForms.find(({ kind }) => kind === connection.kind);
    return form ? (
      <ServiceRow key={connection.id} form={form} connection={connection} {...props} />
    ) : (
      []
    );
  });
  return (
    <Section
      title="Calendars"
      action={
        !setup.simulated && (
          <Button small icon="plus" onClick={() => setAdding('choosing')}>
            Add a calendar
          </Button>
        )
      }
    >
      <Rows empty="None yet. Start here: Kept works out what a delay puts at risk from your calendar.">
        {rows}
      </Rows>
      {rows.length > 0 && !setup.simulated && (
        <div>
          <Button
            small
            look="quiet"
            icon="repeat"
            busy={syncing.busy}
            onClick={() => syncing.send(() => syncCalendars().then(onSetup))}
          >
            Read them now
          </Button>
        </div>
      )}
      <Failure text={syncing.failure} />
      {adding === 'choosing' && (
        <Dialog title="Add a calendar" onClose={stopAdding}>
          <Rows>
            {calendarForms.map((form) => (
              <Row key={form.kind} icon={form.icon} title={form.title} detail={form.purpose}>
                <Button small label={`Choose ${form.title}`} onClick={() => setAdding(form)}>
                  Choose
                </Button>
              </Row>
            ))}
          </Rows>
        </Dialog>
      )}
      {typeof adding === 'object' && (
        <ServiceDialog form={adding} onClose={stopAdding} {...props} />
      )}
    </Section>
  );
}
