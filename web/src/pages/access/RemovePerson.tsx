import { Pending } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import type { Access, Member } from '../../kept/types';

export function RemovePerson({
  person,
  onRemoved,
}: {
  person: Member;
  onRemoved: (access: Access) => void;
}) {
  const { member_id, name } = person;
  return (
    <RemoveButton
      verb="Remove"
      subject={name}
      remove={() => call('remove_member', { member_id }).then(onRemoved)}
    >
      <WhatGoes member_id={member_id} />
    </RemoveButton>
  );
}

function WhatGoes({ member_id }: Pick<Member, 'member_id'>) {
  const live = useLive([], () => call('preview_removal', { member_id }));
  const goes = live.data.value?.goes;
  if (!goes) return <Pending live={live} />;
  return (
    <div class="stack-tight">
      <ul class="stack-tight" aria-label="What goes">
        {goes.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      <p>Receipts that name them stay.</p>
    </div>
  );
}
