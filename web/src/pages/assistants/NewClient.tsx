import { useState } from 'preact/hooks';
import { Copyable } from '../../components/Copyable';
import { Dialog, DoneButton, FormDialog } from '../../components/Dialog';
import { TextField } from '../../components/Fields';
import { Notice } from '../../components/Notice';
import { addClient, type ClientSecret } from '../../kept/assistants-api';
import { useRequest } from '../../kept/use-request';

export function NewClient({ onMade, onClose }: { onMade: () => void; onClose: () => void }) {
  const [name, setName] = useState('');
  const [addresses, setAddresses] = useState('');
  const [made, setMade] = useState<ClientSecret>();
  const request = useRequest();

  async function make() {
    setMade(await addClient(name.trim(), addresses.split(/[\s,]+/).filter(Boolean)));
    onMade();
  }

  if (made) {
    return (
      <Dialog title={`Details for ${name}`} onClose={onClose}>
        <Notice tone="caution">Copy the secret now: Kept can't show it again.</Notice>
        <div class="stack-tight small">
          <p>Client ID</p>
          <Copyable what="Client ID" text={made.client_id} />
          <p>Client secret</p>
          <Copyable what="Client secret" text={made.client_secret} />
        </div>
        <DoneButton onClick={onClose} />
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="Add a client"
      request={request}
      submitLabel="Add"
      onSubmit={make}
      onClose={onClose}
    >
      <p class="small soft">For an assistant whose set-up asks for a client ID and secret.</p>
      <TextField
        required
        label="Name"
        place="name"
        placeholder="Alexa+"
        value={name}
        onChange={setName}
      />
      <TextField
        required
        label="Redirect URLs"
        place="redirect_uris"
        inputMode="url"
        hint="Exactly as the assistant's set-up lists them, with spaces between."
        value={addresses}
        onChange={setAddresses}
      />
    </FormDialog>
  );
}
