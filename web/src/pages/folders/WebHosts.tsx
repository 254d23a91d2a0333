import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import { Pending, Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';

/** People paste whole addresses; Kept lists hosts. */
function hostIn(text: string): string {
  try {
    return new URL(text.includes('://') ? text : `http://${text}`).hostname;
  } catch {
    return text;
  }
}

export function WebHosts() {
  const live = useLive('household', () => call('get_access', {}));
  const [typed, setTyped] = useState('');
  const request = useRequest();
  const hosts = live.data.value?.web_hosts;
  if (!hosts) return <Pending live={live} />;

  const save = (changed: string[]) =>
    call('set_web_hosts', { hosts: [...new Set(changed)] }).then(live.set);
  return (
    <Section
      title="Web checks at home"
      lead="Kept can check any public website, but a device at home only if it is listed here."
    >
      {hosts.length > 0 && (
        <Rows>
          {hosts.map((host) => (
            <Row key={host} icon="globe" title={host}>
              <Button
                small
                look="quiet"
                label={`Remove ${host}`}
                onClick={() => request.send(() => save(hosts.filter((other) => other !== host)))}
              >
                Remove
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      <Form
        request={request}
        class="field-with-button"
        onSubmit={() => {
          request.send(() => save([...hosts, hostIn(typed.trim())]).then(() => setTyped('')));
        }}
      >
        <TextField
          label="Device name or address"
          place="hosts"
          placeholder="printer.local"
          required
          value={typed}
          onChange={setTyped}
        />
        <Button busy={request.busy}>Allow</Button>
      </Form>
      <Failure text={request.failure} />
    </Section>
  );
}
