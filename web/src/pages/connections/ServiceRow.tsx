import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Tag } from '../../components/Notice';
import { RemoveButton } from '../../components/RemoveButton';
import { Row } from '../../components/Rows';
import { type Connection, type Connector, removeConnection } from '../../kept/connections-api';
import { moment } from '../../text/times';
import { joined } from '../../text/words';
import { iconOf } from './descriptors';
import type { PartProps } from './part';
import { ServiceDialog } from './ServiceDialog';

export function ServiceRow(props: PartProps & { connector: Connector; connection?: Connection }) {
  const { connector, connection, setup, onSetup } = props;
  const [editing, setEditing] = useState(false);
  const isCalendar = connector.group === 'calendars';
  const title = (isCalendar && connection?.name) || connector.title;
  const verb = connection ? 'Edit' : 'Set up';
  const read = connection?.as_of ? `as of ${moment(connection.as_of)}` : 'not read yet';
  return (
    <Row
      icon={iconOf(connector)}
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
            {isCalendar
              ? joined(
                  connection?.school ? "A school's" : connector.title,
                  read,
                  connection?.people?.join(', '),
                )
              : connector.purpose}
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
