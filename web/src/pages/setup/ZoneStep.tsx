import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { decideDraft } from '../../departure/decide-draft';
import { household } from '../../kept/household';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { deviceLocale, LocaleField } from '../preferences/LocaleField';
import { ZoneField, zoneToOffer } from '../routine/TimeZone';
import { Onward, type StepProps } from './Onward';

/** The tap is the approval: the zone is all that there is to preview. */
async function moveTo(time_zone: string): Promise<void> {
  const { plan_id, actions } = await call('draft_routine', { time_zone });
  for (const { action_id } of actions) await decideDraft({ plan_id, action_id }, true);
}

export function ZoneStep({ next }: StepProps) {
  const live = useLive('departure', () => call('get_routines', {}));
  const [chosen, setChosen] = useState<{ zone?: string; locale?: string }>({});
  const request = useRequest();
  const week = live.data.value;
  const saved = household.data.value;
  if (!week || !saved) return <Pending live={live} />;

  // What the household has settled on stands, as this device may be travelling.
  const settled = saved.has_time_zone || week.routines.length > 0;
  const zone = chosen.zone ?? (settled ? undefined : zoneToOffer(week)) ?? week.time_zone;
  const locale = chosen.locale ?? (settled ? saved.locale : deviceLocale());
  const confirm = async () => {
    if (zone !== week.time_zone || !saved.has_time_zone) await moveTo(zone);
    household.set(await call('set_household', { locale }));
    next();
  };
  return (
    <Form request={request} class="stack" onSubmit={() => request.send(confirm)}>
      <div class="card padded stack">
        <ZoneField
          label="Time zone"
          week={week}
          value={zone}
          onChange={(zone) => setChosen({ ...chosen, zone })}
        />
        <LocaleField
          saved={saved.locale}
          value={locale}
          onChange={(locale) => setChosen({ ...chosen, locale })}
        />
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
