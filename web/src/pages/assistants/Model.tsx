import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { FormDialog } from '../../components/Dialog';
import { NumberField, SelectField, TextField } from '../../components/Fields';
import { Failure, Tag } from '../../components/Notice';
import { Pending, Section } from '../../components/Page';
import { Row } from '../../components/Rows';
import { useDraft } from '../../components/use-draft';
import {
  type Model as Saved,
  type ModelSettings,
  readModel,
  saveModel,
  testModel,
} from '../../kept/assistants-api';
import type { Trial } from '../../kept/connections-api';
import { useLive } from '../../kept/live';
import { useRequest } from '../../kept/use-request';
import { TestButton } from '../connections/TestButton';
import { TrialResult } from '../connections/TrialResult';

const providers = {
  openai: { label: 'OpenAI-compatible (Ollama, llama.cpp…)', url: 'http://127.0.0.1:11434/v1' },
  bedrock: { label: 'Amazon Bedrock', url: 'https://bedrock-runtime.REGION.amazonaws.com' },
};

function settingsOf({ enabled, provider, url, model, daily_cap }: Saved): ModelSettings {
  return { enabled, provider, url, model, daily_cap };
}

export function Model() {
  const live = useLive('household', readModel);
  const [editing, setEditing] = useState(false);
  const request = useRequest();
  const saved = live.data.value;
  if (!saved) return <Pending live={live} />;
  const { enabled, model, used_today: used, daily_cap: cap } = saved;
  const turnOff = () => saveModel({ ...settingsOf(saved), enabled: false }).then(live.set);
  return (
    <Section
      title="An optional model"
      lead="Kept needs none. One can plan what Kept's own rules don't understand, and can only propose."
    >
      <ul class="card">
        <Row
          icon="ask"
          title={model || 'No model'}
          tags={<Tag tone={enabled ? 'good' : 'quiet'}>{enabled ? 'On' : 'Off'}</Tag>}
          detail={enabled && `${String(used)} of ${String(cap)} calls used today`}
        >
          <Button small look="quiet" onClick={() => setEditing(true)}>
            {enabled ? 'Edit the model' : 'Set up a model'}
          </Button>
          {enabled && (
            <Button small look="quiet" busy={request.busy} onClick={() => request.send(turnOff)}>
              Turn off
            </Button>
          )}
        </Row>
      </ul>
      <Failure text={request.failure} />
      {editing && (
        <ModelDialog saved={saved} onSaved={live.set} onClose={() => setEditing(false)} />
      )}
    </Section>
  );
}

function ModelDialog(props: {
  saved: Saved;
  onSaved: (saved: Saved) => void;
  onClose: () => void;
}) {
  const { saved, onSaved, onClose } = props;
  const { item, text, number } = useDraft<ModelSettings>({ ...settingsOf(saved), enabled: true });
  const [tested, setTested] = useState<{ settings: ModelSettings; trial: Trial }>();
  const request = useRequest();

  async function test() {
    setTested(undefined);
    setTested({ settings: item, trial: await testModel(item) });
  }

  return (
    <FormDialog
      title="The model"
      request={request}
      submitLabel="Save and turn on"
      extra={<TestButton request={request} test={test} />}
      onSubmit={() => saveModel(item).then(onSaved).then(onClose)}
      onClose={onClose}
    >
      <p class="small soft">
        Requests that Kept doesn't understand go to this address, with the names it needs to plan
        them.
      </p>
      <SelectField<string>
        label="Kind"
        options={Object.entries(providers).map(([value, { label }]) => ({ value, label }))}
        {...text('provider')}
      />
      <TextField
        required
        label="Address"
        inputMode="url"
        placeholder={providers[item.provider].url}
        {...text('url')}
      />
      <TextField required label="Model name" {...text('model')} />
      <TextField
        type="password"
        label="API key, if it needs one"
        placeholder={saved.has_key ? 'Saved. Leave empty to keep it.' : undefined}
        {...text('key')}
      />
      <NumberField required label="Most calls in a day" {...number('daily_cap')} />
      {tested?.settings === item && <TrialResult trial={tested.trial} />}
    </FormDialog>
  );
}
