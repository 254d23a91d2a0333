import { Button } from '../../components/Button';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { spoken } from '../../departure/clock';
import { nameOf } from '../../departure/outlook';
import type { Changer } from '../../departure/use-changes';
import type { Routine, Week } from '../../kept/departure-types';
import { can, household } from '../../kept/household';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { count } from '../../text/quantities';
import { joined, visible } from '../../text/words';
import { BEDTIME, bedtimeFor } from './bedtime';
import { type Form, formOf, formToCopy, formToEdit } from './form';
import { zoneToOffer } from './TimeZone';
import { daysText } from './weekdays';

interface Props {
  week: Week;
  changer: Changer;
  onEdit: (form: Form) => void;
}

export function Routines({ week, changer, onEdit }: Props) {
  const { routines, templates } = week;
  const isFirst = routines.length === 0;
  const members = useLive('household', () => call('get_access', {})).data.value?.members ?? [];
  const children = members.filter(({ role }) => role === 'child').map(({ name }) => name);
  const begin = (template: Routine) =>
    onEdit(startFrom(template === BEDTIME ? bedtimeFor(children) : formOf(template), week));
  return (
    <>
      {!isFirst && (
        <Section title="Your routines">
          <Rows>
            {[...routines]
              .sort((a, b) => a.start.localeCompare(b.start))
              .map((routine) => {
                const { name, stays_in } = routine;
                return (
                  <Row
                    key={name}
                    icon={stays_in ? 'moon' : 'sunrise'}
                    title={name}
                    detail={<Summary routine={routine} />}
                  >
                    {can('propose') && (
                      <>
                        <Button
                          small
                          look="quiet"
                          label={`Remove ${name}`}
                          onClick={() => changer.sendWeek({ remove: name, version: week.version })}
                        >
                          Remove
                        </Button>
                        <Button
                          small
                          look="quiet"
                          label={`Copy ${name}`}
                          onClick={() => onEdit(formToCopy(routine, week))}
                        >
                          Copy
                        </Button>
                        <Button
                          small
                          label={`Edit ${name}`}
                          onClick={() => onEdit(formToEdit(routine, week))}
                        >
                          Edit
                        </Button>
                      </>
                    )}
                  </Row>
                );
              })}
          </Rows>
        </Section>
      )}
      {can('propose') && (
        <Section
          title={isFirst ? 'Pick the closest' : 'Add another'}
          lead={isFirst ? 'Then change the names and tasks to your own.' : undefined}
        >
          <Rows>
            {[...templates, BEDTIME].map((template) => (
              <Row
                key={template.name}
                icon={template.stays_in ? 'moon' : 'calendar'}
                title={template.name}
                detail={
                  template.stays_in ? 'Bath, teeth and a story for each child' : sizeOf(template)
                }
              >
                <Button small label={`Use ${template.name}`} onClick={() => begin(template)}>
                  Use
                </Button>
              </Row>
            ))}
          </Rows>
        </Section>
      )}
    </>
  );
}

function Summary({ routine }: { routine: Routine }) {
  const { days, start, deadline, people, departures = [] } = routine;
  const when = `${daysText(days)}, ${spoken(start)} to ${spoken(deadline)}`;
  return (
    <>
      <p>{joined(when, people.map(nameOf).join(', '))}</p>
      <p>{joined(...departures.map(({ name, at }) => `${visible(name)} at ${spoken(at)}`))}</p>
    </>
  );
}

const sizeOf = ({ people, tasks }: Routine) =>
  `${count(people.length, 'person', 'people')}, ${count(tasks.length, 'task')}`;

/** Takes no day from a like routine unasked, and moves the zone only from the unset default. */
function startFrom(template: Form, week: Week): Form {
  const taken = week.routines
    .filter(({ stays_in }) => !stays_in === !template.stays_in)
    .flatMap(({ days }) => days);
  const unset =
    week.routines.length === 0 &&
    !household.data.value?.has_time_zone &&
    week.time_zone.endsWith('UTC');
  return {
    ...template,
    version: week.version,
    days: template.days.filter((day) => !taken.includes(day)),
    timeZone: unset ? zoneToOffer(week) : undefined,
  };
}
