import { NumberField, type Option, SelectField, TextField } from '../../components/Fields';
import { ItemDialog } from '../../components/ItemDialog';
import { household } from '../../kept/household';
import { useLive } from '../../kept/live';
import type { DisruptionKind, Report } from '../../kept/recovery-types';
import { call } from '../../kept/tools';
import { asOptions, hasMinutes } from '../../recovery/wording';
import type { PartProps } from './use-recovery';

const KINDS: Option<DisruptionKind>[] = [
  { value: 'commute_delay', label: 'Someone is held up on the way' },
  { value: 'meeting_overrun', label: 'A meeting is running over' },
  { value: 'cannot_make', label: "Someone can't make it at all" },
  { value: 'flight_delayed', label: 'A flight is delayed' },
  { value: 'flight_cancelled', label: 'A flight is cancelled' },
  { value: 'delivery_late', label: 'A delivery is late' },
];

export function ReportDialog({ context, report, onClose }: PartProps & { onClose: () => void }) {
  const people = useLive('household', () => call('get_user_constraints', {})).data.value?.people;
  const you = household.data.value?.you.name;
  const events = context.events
    .filter(({ all_day }) => !all_day)
    .map(({ event_id, title, when }) => ({ value: event_id, label: `${title}, ${when}` }));
  const save = ({ kind, who, delay_minutes, until, event }: Report) =>
    report({
      kind,
      who,
      ...(hasMinutes(kind) && (until ? { until } : { delay_minutes })),
      event: kind === 'commute_delay' ? undefined : event,
    });
  return (
    <ItemDialog<Report>
      title="What happened?"
      submitLabel="Tell Kept"
      initial={{ kind: 'commute_delay' }}
      save={save}
      onClose={onClose}
      fields={({ item, text, number }) => (
        <>
          <SelectField<string> label="What" options={KINDS} {...text('kind')} />
          <SelectField
            label="Who"
            options={[
              { value: '', label: 'Me' },
              ...asOptions(people?.filter((name) => name !== you) ?? []),
            ]}
            {...text('who')}
          />
          {hasMinutes(item.kind) && (
            <div class="field-pair">
              {!item.until && (
                <NumberField required label="Minutes late" {...number('delay_minutes')} />
              )}
              <TextField label={item.until ? 'Until' : 'Or until'} type="time" {...text('until')} />
            </div>
          )}
          {item.kind !== 'commute_delay' && (
            <SelectField
              label="Which one"
              options={[{ value: '', label: 'Let Kept find it' }, ...events]}
              {...text('event')}
            />
          )}
        </>
      )}
    />
  );
}
