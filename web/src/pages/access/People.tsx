import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Copyable } from '../../components/Copyable';
import { Dialog, FormDialog } from '../../components/Dialog';
import { RadioField, TextField } from '../../components/Fields';
import { Failure, Notice } from '../../components/Notice';
import { Section } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { Row, Rows } from '../../components/Rows';
import { createLink } from '../../kept/secrets-api';
import { call } from '../../kept/tools';
import type { Member, MemberRole } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import type { SectionProps } from './section';
import { roleLabel, roleOptions } from './wording';

const isLoopback = (url: string) => /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(url);

export function People({ access, onChange }: SectionProps) {
  const [editing, setEditing] = useState<Member | 'new'>();
  const [link, setLink] = useState<{ member: Member; url: string }>();
  const request = useRequest();
  const makeLink = (member: Member) =>
    request.send(async () => setLink({ member, ...(await createLink(member.member_id)) }));

  return (
    <Section
      title="People"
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
            <Button
              small
              look="quiet"
              label={`Sign-in link for ${member.name}`}
              onClick={() => makeLink(member)}
            >
              Sign-in link
            </Button>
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
      <Failure text={request.failure} />
      {editing && (
        <MemberForm
          member={editing === 'new' ? undefined : editing}
          onSaved={onChange}
          onClose={() => setEditing(undefined)}
        />
      )}
      {link && <SignInLink {...link} onClose={() => setLink(undefined)} />}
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

function SignInLink({
  member,
  url,
  onClose,
}: {
  member: Member;
  url: string;
  onClose: () => void;
}) {
  return (
    <Dialog title={`Sign-in link for ${member.name}`} onClose={onClose}>
      <p class="soft">
        Whoever opens it is signed in as {member.name}. It works once, within an hour.
      </p>
      <Copyable what="Link" text={url} />
      {isLoopback(url) && (
        <Notice tone="quiet">
          <p>
            This address works only on the computer that runs Kept. For a phone or tablet, start
            Kept with <code>--host</code> and <code>--public-url</code>.
          </p>
        </Notice>
      )}
      <div class="dialog-buttons">
        <Button look="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
