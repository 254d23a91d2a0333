import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { SelectField } from '../../components/Fields';
import { Section } from '../../components/Page';
import type { Changer } from '../../departure/use-changes';
import type { Week } from '../../kept/departure-types';
import { can, isDemo } from '../../kept/household';

export const zoneName = (zone: string) => zone.replace('Etc/', '').replaceAll('_', ' ');

/** This device's zone, if the household's is another. */
export function zoneToOffer({ time_zone }: Week): string | undefined {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return isDemo.value || zoneName(here) === zoneName(time_zone) ? undefined : here;
}

export function TimeZone({ week, changer }: { week: Week; changer: Changer }) {
  const [chosen, setChosen] = useState<string>();
  const zone = chosen ?? zoneToOffer(week) ?? week.time_zone;
  return (
    <Section title="Time zone" lead={`Routines go by the clocks of ${zoneName(week.time_zone)}.`}>
      {can('propose') && !isDemo.value && (
        <div class="field-with-button">
          <ZoneField label="Change to" week={week} value={zone} onChange={setChosen} />
          <Button
            unavailable={zone === week.time_zone}
            onClick={() => changer.sendWeek({ time_zone: zone })}
          >
            Change
          </Button>
        </div>
      )}
    </Section>
  );
}

interface FieldProps {
  label: string;
  week: Week;
  value: string;
  onChange: (zone: string) => void;
}

export function ZoneField({ week, ...field }: FieldProps) {
  const offered = zoneToOffer(week);
  const zones = new Set([
    offered ?? week.time_zone,
    week.time_zone,
    ...Intl.supportedValuesOf('timeZone'),
  ]);
  const label = (one: string) => zoneName(one) + (one === offered ? ' (this device)' : '');
  return (
    <SelectField
      {...field}
      place="time_zone"
      options={[...zones].map((value) => ({ value, label: label(value) }))}
    />
  );
}
