import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import type { Member } from '../../kept/types';
import { LeftOutNotice } from '../routine/LeftOut';
import { JoinButton } from './Join';
import { PersonDialog } from './PersonDialog';
import { RemovePerson } from './RemovePerson';
import type { SectionProps } from './section';
import { aboutPerson } from './wording';

export function People({ access, onChange }: SectionProps) {
  const [editing, setEditing] = useState<{ person?: Member }>();
  return (
    <Section
      title="People"
      lead="Join signs in a phone or tablet, by QR code."
      action={
        <Button small icon="plus" onClick={() => setEditing({})}>
          Add someone
        </Button>
      }
    >
      <Rows>
        {[...access.members, ...access.helpers].map((person) => (
          <Row
            key={person.member_id}
            icon={person.role === 'screen' ? 'screen' : 'person'}
            title={person.name}
            detail={aboutPerson(person)}
          >
            {person.role !== 'helper' && <JoinButton member={person} />}
            <Button
              small
              look="quiet"
              label={`Edit ${person.name}`}
              onClick={() => setEditing({ person })}
            >
              Edit
            </Button>
            {!person.owner && <RemovePerson person={person} onRemoved={onChange} />}
          </Row>
        ))}
      </Rows>
      <LeftOutNotice />
      <p class="small soft">
        A helper, such as a grandparent or a sitter, doesn't sign in. Add one under{' '}
        <a href="#/connections/contacts">Contacts</a>.
      </p>
      {editing && (
        <PersonDialog {...editing} onSaved={onChange} onClose={() => setEditing(undefined)} />
      )}
    </Section>
  );
}
