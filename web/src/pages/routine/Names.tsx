import { useState } from 'preact/hooks';
import { Button, IconButton } from '../../components/Button';
import { FormDialog } from '../../components/Dialog';
import { SelectField, TextField } from '../../components/Fields';
import { Section } from '../../components/Page';
import { useRequest } from '../../kept/use-request';
import { count } from '../../text/quantities';
import { tasksOnlyFor, withItem, withoutResource, withPerson, withThing } from './edits';
import { type FormProps, type Named, shownName } from './form';

export function Names({ form, onChange }: FormProps) {
  const [adding, setAdding] = useState(false);
  const [leaving, setLeaving] = useState<Named>();
  const request = useRequest();
  const isReadyMade = !form.replaces && !form.copyOf;

  function remove(one: Named) {
    if (tasksOnlyFor(form, one.key).length > 0) setLeaving(one);
    else onChange(withoutResource(form, one.key));
  }

  const fields = (list: 'people' | 'things', what: string) => (
    <div class="editor-names">
      {form[list].map((one, index) => (
        <div key={one.key} class="editor-line">
          <TextField
            labelUnseen
            label={`${what} ${String(index + 1)}`}
            place={`routine.${list}[${String(index)}]`}
            maxLength={60}
            value={one.name}
            onChange={(name) =>
              onChange({ ...form, [list]: withItem(form[list], index, { name }) })
            }
          />
          {(list === 'things' || form.people.length > 1) && (
            <IconButton
              icon="cross"
              label={`Remove ${shownName(one)}`}
              onClick={() => remove(one)}
            />
          )}
        </div>
      ))}
    </div>
  );

  return (
    <Section
      title="Who"
      lead={isReadyMade ? 'Type your own names over these. Their tasks follow.' : undefined}
    >
      <div class="card padded stack-tight">
        {fields('people', 'Person')}
        <div>
          <Button small look="quiet" icon="plus" onClick={() => setAdding(true)}>
            Add a person
          </Button>
        </div>
        <h3 class="small">Things that one person uses at a time</h3>
        {fields('things', 'Thing')}
        <div>
          <Button small look="quiet" icon="plus" onClick={() => onChange(withThing(form))}>
            Add a thing
          </Button>
        </div>
      </div>
      {adding && <AddPerson form={form} onChange={onChange} onClose={() => setAdding(false)} />}
      {leaving && (
        <FormDialog
          danger
          title={`Remove ${shownName(leaving)}?`}
          request={request}
          submitLabel="Remove"
          onSubmit={async () => {
            onChange(withoutResource(form, leaving.key));
            setLeaving(undefined);
          }}
          onClose={() => setLeaving(undefined)}
        >
          <p class="soft">
            That also removes their {count(tasksOnlyFor(form, leaving.key).length, 'task')}.
          </p>
        </FormDialog>
      )}
    </Section>
  );
}

function AddPerson({ form, onChange, onClose }: FormProps & { onClose: () => void }) {
  const [name, setName] = useState('');
  const [copyOf, setCopyOf] = useState('');
  const copies = form.people.map((one) => ({
    value: one.key,
    label: `The same tasks as ${shownName(one)}`,
  }));
  return (
    <FormDialog
      title="Add a person"
      request={useRequest()}
      submitLabel="Add"
      onSubmit={async () => {
        onChange(withPerson(form, name, copyOf));
        onClose();
      }}
      onClose={onClose}
    >
      <TextField required label="Name" maxLength={60} value={name} onChange={setName} />
      <SelectField
        label="Start with"
        options={[{ value: '', label: 'No tasks' }, ...copies]}
        value={copyOf}
        onChange={setCopyOf}
      />
    </FormDialog>
  );
}
