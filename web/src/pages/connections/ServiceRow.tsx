import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Tag } from '../../components/Notice';
import { RemoveButton } from '../../components/RemoveButton';
import { Row } from '../../components/Rows';
import { type Connection, removeConnection } from '../../kept/connections-api';
import { moment } from '../../text/times';
import { joined } from '../../text/words';
import type { PartProps } from './part';
import { calendarForms, type ServiceForm } from './service-forms';
import { ServiceDialog } from './ServiceDialog';

export function ServiceRow(props: PartProps & { form: ServiceForm; connection?: Connection }) {
  const { form, connection, setup, onSetup } = props;
  const [editing, setEditing] = useState(false);
  const isCalendar = calendarForms.includes(form);
  const title = (isCalendar && connection?.name) || form.title;
  const verb = connection ? 'Edit' : 'Set up';
  const read = connection?.as_of ? `as of ${moment(connection.as_of)}` : 'not read yet';
  return (
    <Row
      icon={form.icon}
      title={title}
      tags={
        connection?.problem ? (
          <Tag tone="bad">Failing</Tag>
        ) : (
          connection && !isCalendar && <Tag tone="good">Saved</Tag>
        )
      }
      detail={
        <>
          <p>
            {isCalendar ? joined(form.title, read, connection?.people?.join(', ')) : form.purpose}
          </p>
          {connection?.problem && <p class="connection-problem">{connection.problem}</p>}
        </>
      }
    >
      {!setup.simulated && (
        <Button small look="quiet" label={`${verb} ${title}`} onClick={() => setEditing(true)}>
          {verb}
        </Button>
      )}
      {connection && !setup.simulated && (
        <RemoveButton
          verb="Remove"
          subject={title}
          remove={() => removeConnection(connection.id).then(onSetup)}
        >
          Kept stops using it and forgets how to reach it. Nothing is deleted at the other end.
        </RemoveButton>
      )}
      {editing && <ServiceDialog {...props} onClose={() => setEditing(false)} />}
    </Row>
  );
}
