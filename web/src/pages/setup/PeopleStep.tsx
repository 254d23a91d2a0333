import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { SelectField, TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { Row, Rows } from '../../components/Rows';
import { household } from '../../kept/household';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import type { MemberRole } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { roleLabel, roleOptions } from '../access/wording';
import { Onward, type StepProps } from './Onward';

// What Kept calls the first member until they give a name.
const UNNAMED = 'Owner';

export function PeopleStep({ next }: StepProps) {
  const live = useLive('household', () => call('get_access', {}));
  const [ownName, setOwnName] = useState<string>();
  const [name, setName] = useState('');
  const [role, setRole] = useState<MemberRole>('adult');
  const request = useRequest();
  const members = live.data.value?.members;
  if (!members) return <Pending live={live} />;
  const you = members.find((member) => member.name === household.data.value?.you.name);
  const others = members.filter((member) => member !== you && !member.owner);

  async function save() {
    const renamed = ownName?.trim();
    if (you && renamed && renamed !== you.name)
      live.set(await call('rename_member', { member_id: you.member_id, name: renamed }));
    if (!name.trim()) return;
    live.set(await call('add_member', { name: name.trim(), role }));
    setName((now) => (now === name ? '' : now));
  }

  return (
    <div class="stack">
      <Form class="card padded stack" onSubmit={() => request.send(save)}>
        <TextField
          label="Your name"
          value={ownName ?? (you?.name === UNNAMED ? '' : (you?.name ?? ''))}
          onChange={setOwnName}
        />
        <div class="setup-person">
          <TextField label="Who else" value={name} onChange={setName} />
          <SelectField
            label="They are"
            options={roleOptions.filter(({ value }) => value !== 'screen')}
            value={role}
            onChange={setRole}
          />
          <Button unavailable={request.busy}>Add</Button>
        </div>
      </Form>
      <Failure text={request.failure} />
      {others.length > 0 && (
        <Rows>
          {others.map(({ member_id, ...member }) => (
            <Row key={member_id} icon="person" title={member.name} detail={roleLabel(member.role)}>
              <RemoveButton
                verb="Remove"
                subject={member.name}
                remove={() => call('remove_member', { member_id }).then(live.set)}
              >
                Any browser of theirs is signed out.
              </RemoveButton>
            </Row>
          ))}
        </Rows>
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
