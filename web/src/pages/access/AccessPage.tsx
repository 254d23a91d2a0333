import { Page, Pending } from '../../components/Page';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { toSettings } from '../../shell/router';
import { Browsers } from './Browsers';
import { People } from './People';
import { StandingRules } from './StandingRules';
import { You } from './You';

export function AccessPage() {
  return (
    <Page title="Access" back={toSettings} lead="Who can use Kept, and what each may do.">
      <div class="stack-loose">
        <You />
        <Management />
      </div>
    </Page>
  );
}

function Management() {
  const live = useLive('household', () => call('get_access', {}));
  const access = live.data.value;
  if (!access) return <Pending live={live} />;
  return (
    <>
      <People access={access} onChange={live.reload} />
      <StandingRules access={access} onChange={live.reload} />
      <Browsers access={access} onChange={live.reload} />
    </>
  );
}
