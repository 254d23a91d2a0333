import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { decideDraft } from '../../departure/decide-draft';
import { Refused } from '../../kept/failures';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { ZoneField, zoneToOffer } from '../routine/TimeZone';
import { Onward, type StepProps } from './Onward';
import { zoneConfirmed } from './steps';

/** The tap is the approval: the zone is all that there is to preview. */
async function moveTo(time_zone: string): Promise<void> {
  const { plan_id, actions, speech } = await call('draft_routine', { time_zone });
  const action_id = actions?.[0]?.action_id;
  if (!plan_id || !action_id) throw new Refused(speech);
  await decideDraft({ plan_id, action_id }, true);
}

export function ZoneStep({ next }: StepProps) {
  const live = useLive('departure', () => call('get_routines', {}));
  const [chosen, setChosen] = useState<string>();
  const request = useRequest();
  const week = live.data.value;
  if (!week) return <Pending live={live} />;

  // A household with a morning has settled on its zone, and this device may be travelling.
  const zone =
    chosen ?? (week.routines.length > 0 ? undefined : zoneToOffer(week)) ?? week.time_zone;
  const confirm = async () => {
    if (zone !== week.time_zone) await moveTo(zone);
    zoneConfirmed.value = true;
    next();
  };
  return (
    <Form class="stack" onSubmit={() => request.send(confirm)}>
      <div class="card padded">
        <ZoneField label="Time zone" week={week} value={zone} onChange={setChosen} />
      </div>
      <Failure text={request.failure} />
      <Onward next={next}>
        <Button look="primary" busy={request.busy}>
          That's right
        </Button>
      </Onward>
    </Form>
  );
}
