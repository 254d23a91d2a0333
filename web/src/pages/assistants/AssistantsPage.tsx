import { Page, Pending } from '../../components/Page';
import { isDemo } from '../../kept/household';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { toSettings } from '../../shell/router';
import { Clients } from './Clients';
import { Model } from './Model';
import { Tokens } from './Tokens';

export function AssistantsPage() {
  const live = useLive('household', () => call('get_access', {}));
  const access = live.data.value;
  return (
    <Page
      title="Assistants"
      back={toSettings}
      lead="Alexa+, or any assistant that speaks MCP, can use Kept. None approves unless you say so."
    >
      <div class="stack-loose">
        <Clients />
        {access ? <Tokens access={access} onChange={live.reload} /> : <Pending live={live} />}
        {!isDemo.value && <Model />}
      </div>
    </Page>
  );
}
