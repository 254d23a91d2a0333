import './Departures.css';
import { Button } from '../../components/Button';
import { Tag, type Tone } from '../../components/Notice';
import { spoken } from '../../departure/clock';
import { type Departure, departuresOf, minutesUntil, stillHome } from '../../departure/departures';
import { isNear, namesOf, spareText, taskIn } from '../../departure/outlook';
import type { PartProps } from '../../departure/part';
import type { Today } from '../../kept/departure-types';
import { can } from '../../kept/household';
import { count } from '../../text/quantities';
import { visible } from '../../text/words';

/** As for the whole routine, one that rests on unreported tasks is never called on time. */
function standingOf(today: Today, departure: Departure): { tone: Tone; label: string } {
  const { left, who, buffer_minutes: spare } = departure;
  const isTheirs = (id: string) => who.some((one) => taskIn(today.routine, id)?.uses.includes(one));
  if (left) return { tone: 'quiet', label: 'Left' };
  if (today.buffer_minutes === undefined) return { tone: 'quiet', label: 'Not known' };
  if (spare < 0) return { tone: 'bad', label: spareText(spare) };
  if (minutesUntil(today, departure) < 0) return { tone: 'caution', label: 'Not reported' };
  if (today.not_reported.some(isTheirs))
    return { tone: 'quiet', label: `${spareText(spare)}, if all went to plan` };
  return { tone: spare === 0 ? 'caution' : 'good', label: spareText(spare) };
}

export function Departures({ today, changer, stale }: PartProps & { stale: boolean }) {
  const departures = departuresOf(today);
  if (departures.length === 0) return null;
  return (
    <ul class="departures" aria-label={today.stays_in ? 'Finishing times' : 'Departures'}>
      {departures.map((departure) => {
        const { tone, label } = standingOf(today, departure);
        const minutes = minutesUntil(today, departure);
        const distance = count(Math.abs(minutes), 'minute');
        const home = stillHome(today, departure.who);
        const counting = isNear(today) && !stale && !departure.left;
        return (
          <li key={departure.name} class="departure card">
            <h3>{visible(departure.name)}</h3>
            <p>
              <span class="departure-time">{spoken(departure.at)}</span>{' '}
              {counting && (
                <span class="soft" role="timer">
                  {minutes === 0 ? 'now' : minutes < 0 ? `${distance} ago` : `in ${distance}`}
                </span>
              )}
            </p>
            <p class="cluster small soft">
              {namesOf(departure.who)} {!stale && <Tag tone={tone}>{label}</Tag>}
            </p>
            {counting && !today.stays_in && can('report') && (
              <Button
                small
                icon="arrow"
                unavailable={changer.busy}
                onClick={() => changer.send({ gone: home })}
              >
                {namesOf(home)} {home.length > 1 ? 'have' : 'has'} left
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
