import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Doorstep } from '../../components/Doorstep';
import { Choice } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Name } from '../../components/Name';
import { Failure, Notice } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { SwitchRow } from '../../components/SwitchRow';
import { useDraft } from '../../components/use-draft';
import { decideLink, type LinkRequest, readLinkRequest } from '../../kept/assistants-api';
import { can, household } from '../../kept/household';
import { useLive } from '../../kept/live';
import type { Scope } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { SafeguardFields, type Safeguards, safeguardsOf } from '../assistants/Safeguards';
import { PasteLink } from '../sign-in/SignInPage';

const OFFERED = [
  {
    scope: 'read',
    label: 'See how things stand',
    hint: 'Your mornings, calendar, contacts, jams and receipts, and the names of files in the folders that Kept looks after.',
  },
  {
    scope: 'propose',
    label: 'Report and ask',
    hint: "Tick off tasks, report a delay, and start a backup or a check. Anything that sends, moves or spends waits for an adult's yes.",
  },
] as const;

/** Where an assistant sends a person to agree to being linked. */
export function LinkPage({ id }: { id: string }) {
  return (
    <Doorstep title="Link an assistant">
      {can('approve') ? (
        <Request id={id} />
      ) : (
        <>
          <h1>Linking an assistant takes a grown-up</h1>
          <PasteLink />
        </>
      )}
    </Doorstep>
  );
}

function Request({ id }: { id: string }) {
  const live = useLive([], () => readLinkRequest(id));
  if (live.data.value) return <Consent id={id} asked={live.data.value} />;
  if (!live.refusal.value) return <Pending live={live} />;
  return (
    <>
      <h1>Nothing to link</h1>
      <Failure text={live.refusal.value} />
      <a href="#/">Go to Kept</a>
    </>
  );
}

function Consent({ id, asked }: { id: string; asked: LinkRequest }) {
  const offered = OFFERED.filter(({ scope }) => asked.scopes.includes(scope));
  const [withheld, setWithheld] = useState<Scope[]>([]);
  const [approves, setApproves] = useState(false);
  const safeguards = useDraft<Safeguards>({});
  const allowing = useRequest();
  const refusing = useRequest();

  async function decide(allow: boolean) {
    const granted = offered.map(({ scope }) => scope).filter((scope) => !withheld.includes(scope));
    const scopes: Scope[] = approves ? [...granted, 'approve'] : granted;
    if (allow && scopes.length === 0) throw new Error('Tick at least one thing that it may do.');
    const limits = allow && approves ? safeguardsOf(safeguards.item) : {};
    location.replace((await decideLink({ id, allow, scopes, ...limits })).redirect);
  }

  return (
    <Form request={allowing} class="stack" onSubmit={() => allowing.send(() => decide(true))}>
      <h1>
        Link <Name text={asked.client_name} /> to Kept?
      </h1>
      <p class="soft">
        It will act for {household.data.value?.you.name}
        {asked.demo && ', in the simulated household only'}. Afterwards you go back to{' '}
        <strong>
          <Name text={asked.redirect_host} />
        </strong>
        .
      </p>
      {!asked.registered_by_owner && (
        <Notice tone="caution">
          It chose that name itself. Go on only if you have just started linking it, and know that
          address.
        </Notice>
      )}
      <fieldset class="field">
        <legend>It may</legend>
        {offered.map(({ scope, label, hint }) => (
          <Choice
            key={scope}
            label={label}
            hint={hint}
            checked={!withheld.includes(scope)}
            onChange={(on) =>
              setWithheld(on ? withheld.filter((other) => other !== scope) : [...withheld, scope])
            }
          />
        ))}
      </fieldset>
      <ul class="card">
        <SwitchRow
          label="Pass on a spoken yes"
          hint={
            approves
              ? 'A yes from anyone it can hear will send messages and make changes.'
              : 'Off: you approve in Kept, or on your phone.'
          }
          on={approves}
          onChange={setApproves}
        />
      </ul>
      {approves && <SafeguardFields draft={safeguards} />}
      <Failure text={allowing.failure ?? refusing.failure} />
      <div class="dialog-buttons">
        <Button
          busy={refusing.busy}
          unavailable={allowing.busy}
          onClick={() => refusing.send(() => decide(false))}
        >
          Don't link
        </Button>
        <Button look="primary" busy={allowing.busy} unavailable={refusing.busy}>
          Link
        </Button>
      </div>
      <p class="small soft">You can unlink it at any time, under Settings, then Assistants.</p>
    </Form>
  );
}
