import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { FormDialog } from '../../components/Dialog';
import { RadioField, TextField } from '../../components/Fields';
import { Section } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { Row, Rows } from '../../components/Rows';
import { call } from '../../kept/tools';
import type { Member, MemberRole } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { JoinButton } from './Join';
import type { SectionProps } from './section';
import { roleLabel, roleOptions } from './wording';

export function People({ access, onChange }: SectionProps) {
  const [editing, setEditing] = useState<Member | 'new'>();

  return (
    <Section
      title="People"
      lead="Join signs in a phone or tablet, by QR code."
      action={
        <Button small icon="plus" onClick={() => setEditing('new')}>
          Add someone
        </Button>
      }
    >
      <Rows>
        {access.members.map((member) => (
          <Row
            key={member.member_id}
            icon={member.role === 'screen' ? 'screen' : 'person'}
            title={member.name}
            detail={member.owner ? 'Adult, and the owner' : roleLabel(member.role)}
          >
            <JoinButton member={member} />
            <Button
              small
              look="quiet"
              label={`Rename ${member.name}`}
              onClick={() => setEditing(member)}
            >
              Rename
            </Button>
            {!member.owner && (
              <RemoveButton
                verb="Remove"
                subject={member.name}
                remove={() => call('remove_member', { member_id: member.member_id }).then(onChange)}
              >
                Their browsers are signed out and their tokens stop working. Receipts that name them
                stay.
              </RemoveButton>
            )}
          </Row>
        ))}
      </Rows>
      {editing && (
        <MemberForm
          member={editing === 'new' ? undefined : editing}
          onSaved={onChange}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Section>
  );
}

/** Renames `member`, or adds a new one. */
function MemberForm({
  member,
  onSaved,
  onClose,
}: {
  member?: Member;
  onSaved: () => void;
  onClose: () => void;
}) {
  const [name, setName] = useState(member?.name ?? '');
  const [role, setRole] = useState<MemberRole>('adult');
  const request = useRequest();
  async function save() {
    if (member) await call('rename_member', { member_id: member.member_id, name: name.trim() });
    else await call('add_member', { name: name.trim(), role });
    onSaved();
    onClose();
  }
  return (
    <FormDialog
      title={member ? `Rename ${member.name}` : 'Add someone'}
      request={request}
      submitLabel={member ? 'Save' : 'Add'}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label="Name" required value={name} onChange={setName} />
      {!member && (
        <RadioField label="Who they are" options={roleOptions} value={role} onChange={setRole} />
      )}
    </FormDialog>
  );
}
