import { Button } from '../../components/Button';
import { Failure, Tag } from '../../components/Notice';
import { Row } from '../../components/Rows';
import { household } from '../../kept/household';
import { signOut } from '../../kept/sign-in';
import { useRequest } from '../../kept/use-request';
import { abilities, roleLabel } from './wording';

export function You() {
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
