import { Button } from '../../components/Button';
import { Failure, Tag } from '../../components/Notice';
import { Page, Pending } from '../../components/Page';
import { Row } from '../../components/Rows';
import { can, household } from '../../kept/household';
import { useLive } from '../../kept/live';
import { signOut } from '../../kept/sign-in';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { Assistants, Browsers } from './Credentials';
import { People } from './People';
import { StandingRules } from './StandingRules';
import { abilities, roleLabel } from './wording';

export function AccessPage() {
  return (
    <Page title="Access" lead="Who can use Kept, and what each may do.">
      <div class="stack-loose">
        <You />
        {can('admin') && <Management />}
      </div>
    </Page>
  );
}

function You() {
  const request = useRequest();
  const you = household.data.value?.you;
  if (!you) return null;
  return (
    <div class="stack-tight">
      <ul class="card">
        <Row
          icon="person"
          title={`Signed in as ${you.name}`}
          tags={<Tag>{roleLabel(you.role)}</Tag>}
          detail={abilities(you.scopes)}
        >
          <Button small look="quiet" busy={request.busy} onClick={() => request.send(signOut)}>
            Sign out
          </Button>
        </Row>
      </ul>
      <Failure text={request.failure} />
    </div>
  );
}

function Management() {
  const live = useLive('household', () => call('get_access', {}));
  const access = live.data.value;
  if (!access) return <Pending live={live} />;
  return (
    <>
      <Assistants access={access} onChange={live.reload} />
      <People access={access} onChange={live.reload} />
      <StandingRules access={access} onChange={live.reload} />
      <Browsers access={access} onChange={live.reload} />
    </>
  );
}
