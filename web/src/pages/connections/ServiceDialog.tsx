import { useState } from 'preact/hooks';
import { Chips } from '../../components/Chips';
import { FormDialog } from '../../components/Dialog';
import { Choice, RadioField, TextField } from '../../components/Fields';
import { useDraft } from '../../components/use-draft';
import {
  type Account,
  type Connection,
  type Connector,
  saveConnection,
  testConnection,
  type Trial,
} from '../../kept/connections-api';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { asOptions } from '../../recovery/wording';
import { fieldFor } from './descriptors';
import type { PartProps } from './part';
import { TestButton } from './TestButton';
import { TrialResult } from './TrialResult';

const ENTRIES = ['url', 'from', 'user', 'secret'] as const;

interface Props extends PartProps {
  connector: Connector;
  connection?: Connection;
  onClose: () => void;
}

function accountOf({
  id,
  kind,
  name,
  url,
  user,
  from,
  calendar,
  people,
  school,
}: Connection): Account {
  return { id, kind, name, url, user, from, calendar, people, school };
}

export function ServiceDialog({ connector, connection, constraints, onSetup, onClose }: Props) {
  const { kind } = connector;
  const { item, text, list, flag } = useDraft<Account>(
    connection ? accountOf(connection) : { kind },
  );
  const [tested, setTested] = useState<Trial & { login: string }>();
  const request = useRequest();
  const members = useLive('household', () => call('get_access', {})).data.value?.members ?? [];
  const children = members.filter(({ role }) => role === 'child').map(({ name }) => name);
  const isCalendar = connector.group === 'calendars';

  // A result says nothing about a login that has been edited since.
  const login = JSON.stringify(ENTRIES.map((key) => item[key]));
  const trial = tested?.login === login ? tested : undefined;
  const found = trial?.calendars ?? [];
  const chosen =
    found.find(({ url }) => url === item.calendar) ??
    found.find(({ writable }) => writable) ??
    found[0];
  const sameAccount = item.url === connection?.url && item.user === connection?.user;
  const account = {
    ...item,
    people: item.people?.filter(
      (name) => !item.school || members.length === 0 || children.includes(name),
    ),
    name: text('name').value || chosen?.name || connector.title,
    calendar: chosen?.url ?? (sameAccount ? item.calendar : undefined),
  };

  async function test() {
    setTested(undefined);
    setTested({ ...(await testConnection(account)), login });
  }

  return (
    <FormDialog
      title={connector.title}
      request={request}
      submitLabel="Save"
      extra={<TestButton request={request} test={test} />}
      onSubmit={() => saveConnection(account).then(onSetup).then(onClose)}
      onClose={onClose}
    >
      <p class="small soft">{connector.help}</p>
      {ENTRIES.map((key) => {
        const entry = connector.entries[key];
        if (!entry) return null;
        // What Kept treats as a password never comes back, and that may be the address.
        const stored =
          connection?.has_secret && (key === 'secret' || connection[key] === undefined);
        return (
          <TextField
            key={key}
            {...fieldFor(entry)}
            {...(stored && { placeholder: 'Saved. Leave empty to keep it.', required: false })}
            type={key === 'secret' ? 'password' : 'text'}
            inputMode={key === 'secret' ? undefined : key === 'url' ? 'url' : 'email'}
            {...text(key)}
          />
        );
      })}
      {isCalendar && (
        <>
          <TextField label="Call it (optional)" placeholder={account.name} {...text('name')} />
          <Choice
            label="It's a school's calendar"
            hint="Its closures and late starts then concern only the children who go there."
            {...flag('school')}
          />
          <Chips
            label={
              item.school
                ? 'Who goes there, if not every child'
                : "Whose events these are, if not everyone's"
            }
            options={asOptions(item.school ? children : constraints.people)}
            {...list('people')}
          />
        </>
      )}
      {trial && <TrialResult trial={trial} />}
      {chosen && (
        <RadioField
          label="Which calendar"
          options={found.map(({ url, name, writable }) => ({
            value: url,
            label: name,
            hint: writable ? undefined : "Read-only: Kept can't move its events.",
          }))}
          value={chosen.url}
          onChange={text('calendar').onChange}
        />
      )}
    </FormDialog>
  );
}
