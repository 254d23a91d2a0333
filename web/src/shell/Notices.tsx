import './Notices.css';
import { Button } from '../components/Button';
import { Failure, Notice } from '../components/Notice';
import { household, isDemo } from '../kept/household';
import { useLive } from '../kept/live';
import { readSession } from '../kept/secrets-api';
import { leaveDemo, linkProblem } from '../kept/sign-in';
import { useRequest } from '../kept/use-request';

/** What is true of every page. */
export function Notices() {
  return (
    <>
      {isDemo.value && <DemoNotice />}
      {linkProblem.value && (
        <Notice tone="quiet" role="status">
          <p class="cluster">
            That sign-in link didn't work, so you're still signed in as{' '}
            {household.data.value?.you.name}.
            <Button small onClick={() => (linkProblem.value = undefined)}>
              OK
            </Button>
          </p>
        </Notice>
      )}
    </>
  );
}

function DemoNotice() {
  const session = useLive([], readSession).data.value;
  const request = useRequest();
  return (
    <>
      <div class="demo-notice tone-caution">
        <p>
          <strong>Simulated household.</strong>{' '}
          <span>Nothing here touches real files or people.</span>
        </p>
        {session?.can_leave_demo && (
          <Button small look="quiet" busy={request.busy} onClick={() => request.send(leaveDemo)}>
            Leave the demo
          </Button>
        )}
      </div>
      <Failure text={request.failure} />
    </>
  );
}
