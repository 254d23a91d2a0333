import { Button } from '../../components/Button';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { spoken } from '../../departure/clock';
import { nameOf } from '../../departure/outlook';
import type { Changer } from '../../departure/use-changes';
import type { Routine, Week } from '../../kept/departure-types';
import { can, household } from '../../kept/household';
import { count } from '../../text/quantities';
import { type Form, formOf, formToEdit } from './form';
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
  return (
    <>
      {!isFirst && (
        <Section title="Your mornings">
          <Rows>
            {routines.map((routine) => {
              const { name, days, start, deadline, people } = routine;
              const when = `${daysText(days)}, ${spoken(start)} to ${spoken(deadline)}`;
              const who = people.map(nameOf).join(', ');
              return (
                <Row key={name} icon="sunrise" title={name} detail={`${when} · ${who}`}>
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
            {templates.map((template) => (
              <Row
                key={template.name}
                icon="calendar"
                title={template.name}
                detail={sizeOf(template)}
              >
                <Button
                  small
                  label={`Use ${template.name}`}
                  onClick={() => onEdit(startFrom(template, week))}
                >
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

const sizeOf = ({ people, tasks }: Routine) =>
  `${count(people.length, 'person', 'people')}, ${count(tasks.length, 'task')}`;

/** Takes no day from another routine unasked, and moves the zone only from the unset default. */
function startFrom(template: Routine, week: Week): Form {
  const taken = week.routines.flatMap(({ days }) => days);
  const unset =
    week.routines.length === 0 &&
    !household.data.value?.has_time_zone &&
    week.time_zone.endsWith('UTC');
  return {
    ...formOf(template),
    version: week.version,
    days: template.days.filter((day) => !taken.includes(day)),
    timeZone: unset ? zoneToOffer(week) : undefined,
  };
}
