import { Bar } from '../components/Bar';
import { Button } from '../components/Button';
import { Failure, Notice } from '../components/Notice';
import { connectionState } from '../kept/connection';
import { can } from '../kept/household';
import type { Progress } from '../kept/types';
import { useRequest } from '../kept/use-request';

/** Work under way. With no connection it claims nothing, and shows no bar that seems alive. */
export function Working({ progress, stop }: { progress?: Progress; stop: () => Promise<unknown> }) {
  const stopping = useRequest();
  const fraction = progress?.total ? progress.done / progress.total : undefined;
  return (
    <div class="slip-part stack-tight">
      {connectionState.value === 'connected' ? (
        <div class="working">
          <div class="stack-tight">
            <Bar label="Progress" fraction={fraction} />
            <p class="small soft">
              {progress?.message || 'Under way…'}
              {fraction !== undefined && ` · ${String(Math.floor(fraction * 100))}%`}
            </p>
          </div>
          {can('propose') && (
            <Button small icon="stop" busy={stopping.busy} onClick={() => stopping.send(stop)}>
              Stop
            </Button>
          )}
        </div>
      ) : (
        <Notice tone="caution">
          This was under way when Kept was last heard from. How it ended will show here once Kept is
          back.
        </Notice>
      )}
      <Failure text={stopping.failure} />
    </div>
  );
}
