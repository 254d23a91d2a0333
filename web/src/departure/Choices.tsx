import './Choices.css';
import { useEffect } from 'preact/hooks';
import { Button } from '../components/Button';
import { Tag } from '../components/Notice';
import { Pending } from '../components/Page';
import type { Choice } from '../kept/departure-types';
import { can } from '../kept/household';
import { useLive } from '../kept/live';
import { capitalised } from '../text/words';
import { spoken } from './clock';
import { departuresOf } from './departures';
import { chanceText, nameOf, spareText } from './outlook';
import type { PartProps } from './part';
import { readChoices, workOutAgain } from './ways-out';
import { wordsFor } from './wording';

export const CHOICES_LEAD = "Each is for this day only. You'll see its effect first.";

export function Choices({ today, changer, onChosen }: PartProps & { onChosen?: () => void }) {
  const live = useLive('departure', () => readChoices(today));
  // What can still be saved changes as the clock moves, with no report.
  useEffect(live.reload, [today.now, today.date, today.routine.id]);
  const choices = live.data.value?.choices;
  const several = departuresOf(today).length > 0;
  const chanceOf = ({ changes }: Choice) =>
    several
      ? `Chance that everyone then ${today.stays_in ? 'finishes' : 'leaves'} on time`
      : `${wordsFor(today).chance} ${spoken(changes.deadline ?? today.deadline)}`;
  return (
    <>
      {!choices && <Pending live={live} />}
      {choices?.length === 0 && <p class="soft">Kept has no way out to offer for this one.</p>}
      <ul class="ways-out">
        {choices?.map((choice) => (
          <li key={choice.label} class="way-out card">
            <h3>{capitalised(choice.label)}</h3>
            <p class="cluster">
              <span class="way-out-time">
                {several ? 'All ready' : 'Ready'} {spoken(choice.finish)}
              </span>
              <Tag tone={!choice.on_time ? 'bad' : choice.fragile ? 'caution' : 'good'}>
                {spareText(choice.buffer_minutes)}
              </Tag>
            </p>
            <ul class="small">
              {choice.costs.map(({ who, what }) => (
                <li key={who + what}>
                  <strong>{nameOf(who)}:</strong> {what}
                </li>
              ))}
              <li class="soft">
                {chanceOf(choice)}: {chanceText(choice.on_time_chance)}
              </li>
            </ul>
            {can('report') && (
              <Button
                label={`Choose: ${choice.label}`}
                unavailable={changer.busy}
                onClick={() => {
                  changer.send(choice.changes, () => workOutAgain(today, choice));
                  onChosen?.();
                }}
              >
                Choose
              </Button>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
