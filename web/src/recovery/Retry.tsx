import { useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { Failure } from '../components/Notice';
import { type ActionRef, call } from '../kept/tools';
import { useRequest } from '../kept/use-request';

/** Reads the world again after a verification that failed. */
export function Retry({ target }: { target: ActionRef }) {
  const request = useRequest();
  const [found, setFound] = useState<string>();
  const retry = async () => setFound((await call('verify_action_status', target)).speech);
  return (
    <>
      <div class="cluster">
        <Button small icon="repeat" busy={request.busy} onClick={() => request.send(retry)}>
          Retry
        </Button>
        <span class="small soft" aria-live="polite">
          {found ?? 'Checks again. Nothing is done twice.'}
        </span>
      </div>
      <Failure text={request.failure} />
    </>
  );
}
