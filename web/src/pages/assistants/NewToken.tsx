import { useState } from 'preact/hooks';
import { Copyable } from '../../components/Copyable';
import { Dialog, DoneButton, FormDialog } from '../../components/Dialog';
import { Disclosure } from '../../components/Disclosure';
import { Choice, SelectField, TextField } from '../../components/Fields';
import { Notice } from '../../components/Notice';
import { useDraft } from '../../components/use-draft';
import { isDemo } from '../../kept/household';
import { endpoint } from '../../kept/mcp-session';
import { createToken } from '../../kept/secrets-api';
import type { Member, Scope } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { isAdultsOnly, scopeOptions } from '../access/wording';
import { SafeguardFields, type Safeguards, safeguardsOf } from './Safeguards';

interface Props {
  members: Member[];
  onMade: () => void;
  onClose: () => void;
}

export function NewToken({ members, onMade, onClose }: Props) {
  const [name, setName] = useState('');
  const [member, setMember] = useState(members.find(({ owner }) => owner)?.member_id ?? '');
  const [ticked, setTicked] = useState<Scope[]>(['read', 'propose']);
  const safeguards = useDraft<Safeguards>({});
  const [token, setToken] = useState<string>();
  const request = useRequest();
  if (token) return <TokenMade name={name} token={token} onClose={onClose} />;

  const forAdult = members.find(({ member_id }) => member_id === member)?.role === 'adult';
  const allowed = (scope: Scope) => forAdult || !isAdultsOnly(scope);
  const scopes = ticked.filter(allowed);
  const approves = scopes.includes('approve');

  async function make() {
    if (scopes.length === 0) throw new Error('Tick at least one thing that it may do.');
    const made = await createToken({
      name: name.trim(),
      member,
      scopes,
      ...(approves && safeguardsOf(safeguards.item)),
    });
    setToken(made.token);
    onMade();
  }

  return (
    <FormDialog
      title="Connect an assistant"
      request={request}
      submitLabel="Make token"
      onSubmit={make}
      onClose={onClose}
    >
      <TextField
        label="Name"
        place="name"
        placeholder="Kitchen speaker"
        required
        value={name}
        onChange={setName}
      />
      {members.length > 1 && (
        <SelectField
          label="Acts for"
          place="member"
          options={members.map((one) => ({ value: one.member_id, label: one.name }))}
          value={member}
          onChange={setMember}
        />
      )}
      <fieldset class="field">
        <legend>What it may do</legend>
        {scopeOptions
          .filter(({ value }) => allowed(value))
          .map(({ value, label, hint }) => (
            <Choice
              key={value}
              label={label}
              hint={hint}
              checked={scopes.includes(value)}
              onChange={(on) =>
                setTicked(on ? [...ticked, value] : ticked.filter((other) => other !== value))
              }
            />
          ))}
      </fieldset>
      {approves && <SafeguardFields draft={safeguards} />}
    </FormDialog>
  );
}

function TokenMade({ name, token, onClose }: { name: string; token: string; onClose: () => void }) {
  const server = {
    type: 'http',
    url: endpoint.href,
    headers: { Authorization: `Bearer ${token}` },
  };
  return (
    <Dialog title={`Token for ${name}`} onClose={onClose}>
      <Notice tone="caution">
        Copy it now: Kept can't show it again.
        {isDemo.value && ' It reaches only the simulated household.'}
      </Notice>
      <Copyable what="Token" text={token} />
      <div class="stack-tight small">
        <p>
          In the assistant, add an MCP server (Streamable HTTP) at this address, with the token as
          its bearer token.
        </p>
        <Copyable what="Address" text={endpoint.href} />
        <Disclosure summary="As a settings file">
          <Copyable
            what="Settings"
            text={JSON.stringify({ mcpServers: { kept: server } }, null, 2)}
          />
        </Disclosure>
      </div>
      <DoneButton onClick={onClose} />
    </Dialog>
  );
}
