import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { NumberField, SelectField, TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { household } from '../../kept/household';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import type { Member, MemberRole } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { PersonDialog } from '../access/PersonDialog';
import { RemovePerson } from '../access/RemovePerson';
import { aboutPerson, roleOptions } from '../access/wording';
import { CarsField } from '../connections/CarsField';
import { LeftOutNotice } from '../routine/LeftOut';
import { Onward, type StepProps } from './Onward';

// What Kept calls the first member until they give a name.
const UNNAMED = 'Owner';

export function PeopleStep({ next }: StepProps) {
  const live = useLive('household', () => call('get_access', {}));
  const [ownName, setOwnName] = useState<string>();
  const [name, setName] = useState('');
  const [role, setRole] = useState<MemberRole>('adult');
  const [age, setAge] = useState<number>();
  const [editing, setEditing] = useState<Member>();
  const request = useRequest();
  const members = live.data.value?.members;
  if (!members) return <Pending live={live} />;
  const you = members.find((member) => member.member_id === household.data.value?.you.member_id);
  const others = members.filter((member) => member !== you && !member.owner);

  const renamed = ownName?.trim();
  // Both calls have a `name`, and the second is made only once the first has worked.
  const renaming = you && renamed && renamed !== you.name;

  async function save() {
    if (renaming)
      live.set(await call('rename_member', { member_id: you.member_id, name: renamed }));
    if (!name.trim()) return;
    live.set(
      await call('add_member', {
        name: name.trim(),
        role,
        age: role === 'child' ? age : undefined,
      }),
    );
    setAge((now) => (now === age ? undefined : now));
    setName((now) => (now === name ? '' : now));
  }

  return (
    <div class="stack">
      <Form request={request} class="card padded stack" onSubmit={() => request.send(save)}>
        <TextField
          label="Your name"
          place={renaming ? 'name' : undefined}
          value={ownName ?? (you?.name === UNNAMED ? '' : (you?.name ?? ''))}
          onChange={setOwnName}
        />
        <div class="setup-person">
          <TextField
            label="Who else"
            place={renaming ? undefined : 'name'}
            value={name}
            onChange={setName}
          />
          <SelectField
            label="They are"
            options={roleOptions.filter(({ value }) => value !== 'screen')}
            value={role}
            onChange={setRole}
          />
          {role === 'child' && (
            <NumberField label="Age" place="age" value={age} onChange={setAge} />
          )}
          <Button unavailable={request.busy}>Add</Button>
        </div>
      </Form>
      <Failure text={request.failure} />
      {others.length > 0 && (
        <Rows>
          {others.map((person) => (
            <Row
              key={person.member_id}
              icon="person"
              title={person.name}
              detail={aboutPerson(person)}
            >
              <Button
                small
                look="quiet"
                label={`Edit ${person.name}`}
                onClick={() => setEditing(person)}
              >
                Edit
              </Button>
              <RemovePerson person={person} onRemoved={live.set} />
            </Row>
          ))}
        </Rows>
      )}
      <LeftOutNotice />
      <CarsField />
      {editing && (
        <PersonDialog
          person={editing}
          onSaved={live.reload}
          onClose={() => setEditing(undefined)}
        />
      )}
      <Onward next={next}>
        <Button
          look="primary"
          busy={request.busy}
          onClick={() => request.send(() => save().then(next))}
        >
          Next
        </Button>
      </Onward>
    </div>
  );
}
