import { useState } from 'preact/hooks';
import { FormDialog } from '../../components/Dialog';
import { SelectField } from '../../components/Fields';
import { library } from '../../jam/library';
import { WhatListeningMeans } from '../../jam/WhatListeningMeans';
import { can, household, role } from '../../kept/household';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { goToResult } from '../../shell/router';
import { visible } from '../../text/words';

async function readPlayers(): Promise<string[]> {
  const { members } = can('admin') ? await call('get_access', {}) : { members: [] };
  return members.filter(({ role }) => role === 'adult' || role === 'child').map(({ name }) => name);
}

export function ListenDialog({ onClose }: { onClose: () => void }) {
  const request = useRequest();
  const players = useLive('household', readPlayers).data.value ?? [];
  const [player, setPlayer] = useState<string>();
  async function agree() {
    const result = await call('listen_to_keyboard', { on: true, player });
    if (result.listening.on) library.reload();
    else goToResult(result);
    onClose();
  }
  return (
    <FormDialog
      title="May Kept always listen to the keyboard?"
      request={request}
      submitLabel={role.value === 'adult' ? 'Agree and listen' : 'Ask a grown-up'}
      onSubmit={agree}
      onClose={onClose}
    >
      <WhatListeningMeans />
      {players.length > 1 && (
        <SelectField
          label="Whose sittings are they?"
          place="player"
          options={players.map((name) => ({ value: name, label: visible(name) }))}
          value={player ?? household.data.value?.you.name ?? ''}
          onChange={setPlayer}
        />
      )}
    </FormDialog>
  );
}
