import { useState } from 'preact/hooks';
import { Chips } from '../../components/Chips';
import { FormDialog } from '../../components/Dialog';
import { RadioField, TextField } from '../../components/Fields';
import { useDraft } from '../../components/use-draft';
import {
  type Account,
  type Connection,
  saveConnection,
  testConnection,
  type Trial,
} from '../../kept/connections-api';
import { useRequest } from '../../kept/use-request';
import { asOptions } from '../../recovery/wording';
import type { PartProps } from './part';
import { calendarForms, type ServiceForm } from './service-forms';
import { TestButton } from './TestButton';
import { TrialResult } from './TrialResult';

const ENTRIES = ['url', 'from', 'user', 'secret'] as const;

interface Props extends PartProps {
  form: ServiceForm;
  connection?: Connection;
  onClose: () => void;
}

function accountOf({ id, kind, name, url, user, from, calendar, people }: Connection): Account {
  return { id, kind, name, url, user, from, calendar, people };
}

export function ServiceDialog({ form, connection, constraints, onSetup, onClose }: Props) {
  const { kind } = form;
  const { item, text, list } = useDraft<Account>(connection ? accountOf(connection) : { kind });
  const [tested, setTested] = useState<Trial & { login: string }>();
  const request = useRequest();
  const isCalendar = calendarForms.includes(form);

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
    name: text('name').value || chosen?.name || form.title,
    calendar: chosen?.url ?? (sameAccount ? item.calendar : undefined),
  };

  async function test() {
    setTested(undefined);
    setTested({ ...(await testConnection(account)), login });
  }

  return (
    <FormDialog
      title={form.title}
      request={request}
      submitLabel="Save"
      extra={<TestButton request={request} test={test} />}
      onSubmit={() => saveConnection(account).then(onSetup).then(onClose)}
      onClose={onClose}
    >
      <p class="small soft">{form.help}</p>
      {ENTRIES.map((key) => {
        const entry = form.entries[key];
        if (!entry) return null;
        const stored =
          key === 'secret' ? connection?.has_secret : kind === 'ics_feed' && Boolean(connection);
        return (
          <TextField
            key={key}
            label={entry.optional ? `${entry.label} (optional)` : entry.label}
            hint={entry.hint}
            placeholder={stored ? 'Saved. Leave empty to keep it.' : entry.placeholder}
            required={!entry.optional && !stored}
            type={key === 'secret' ? 'password' : 'text'}
            inputMode={key === 'secret' ? undefined : key === 'url' ? 'url' : 'email'}
            {...text(key)}
          />
        );
      })}
      {isCalendar && (
        <>
          <TextField label="Call it (optional)" placeholder={account.name} {...text('name')} />
          <Chips
            label="Whose events these are, if not everyone's"
            options={asOptions(constraints.people)}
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
