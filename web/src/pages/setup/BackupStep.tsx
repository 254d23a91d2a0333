import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Failure, Notice } from '../../components/Notice';
import { Revealed } from '../../components/Revealed';
import { Refused } from '../../kept/failures';
import { hasPlan, type TaskResult } from '../../kept/results';
import { today } from '../../kept/today';
import { call } from '../../kept/tools';
import type { Plan, Task } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { PlanView } from '../../ledger/PlanView';
import { ReceiptSlip } from '../../ledger/ReceiptSlip';
import { BackupGuide, firstWith } from '../ask/BackupGuide';
import { backUpNightly } from '../ask/tasks';
import { Onward, type StepProps } from './Onward';

export function BackupStep({ next }: StepProps) {
  const [backup, setBackup] = useState<TaskResult>();
  const request = useRequest();
  const run = ({ task, steps }: Task) =>
    request.send(() => call('run_task', { task, steps }).then(setBackup));
  return (
    <div class="stack">
      {backup?.receipt_id ? (
        <>
          <ReceiptSlip id={backup.receipt_id} />
          <Nightly />
        </>
      ) : backup?.plan_id ? (
        <PlanView id={backup.plan_id} />
      ) : (
        <div class="card padded">
          <BackupGuide busy={request.busy} run={run} />
        </div>
      )}
      <Failure text={request.failure} />
      <Onward done={Boolean(backup ?? (firstWith('files') && firstWith('backup')))} next={next} />
    </div>
  );
}

function Nightly() {
  const [plan, setPlan] = useState<Plan>();
  const request = useRequest();
  const [source, disk] = [firstWith('files'), firstWith('backup')];
  if (plan) {
    return (
      <Revealed>
        <PlanView id={plan.plan_id} initial={plan} />
      </Revealed>
    );
  }
  if (!source || !disk || today.data.value?.schedules.length) return null;

  const propose = async () => {
    const { task, steps, every } = backUpNightly(source, disk);
    const result = await call('run_task', { task, steps, every });
    if (!hasPlan(result)) throw new Refused(result.speech);
    setPlan(result);
  };
  return (
    <>
      <Notice tone="caution" icon="repeat">
        <p>Kept can do this while you sleep, copying only what has changed.</p>
        <div>
          <Button small busy={request.busy} onClick={() => request.send(propose)}>
            Do this every night
          </Button>
        </div>
      </Notice>
      <Failure text={request.failure} />
    </>
  );
}
