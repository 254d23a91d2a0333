import './Choices.css';
import { useEffect } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Tag } from '../../components/Notice';
import { Pending, Section } from '../../components/Page';
import { spoken } from '../../departure/clock';
import { chanceText, nameOf, spareText } from '../../departure/outlook';
import { can } from '../../kept/household';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { capitalised } from '../../text/words';
import type { PartProps } from './part';

export function Choices({ today, changer }: PartProps) {
  const live = useLive('departure', () => call('recovery_choices', {}));
  // What can still be saved changes as the clock moves, with no report.
  useEffect(live.reload, [today.now]);
  const choices = live.data.value?.choices;
  return (
    <Section title="Ways out" lead="Each is for this morning only. You'll see its effect first.">
      {!choices && <Pending live={live} />}
      {choices?.length === 0 && <p class="soft">Kept found no way out of this one.</p>}
      <ul class="ways-out">
        {choices?.map((choice) => (
          <li key={choice.label} class="way-out card">
            <h3>{capitalised(choice.label)}</h3>
            <p class="cluster">
              <span class="way-out-time">Ready {spoken(choice.finish)}</span>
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
                Chance of leaving by {spoken(choice.on_time ? today.deadline : choice.finish)}:{' '}
                {chanceText(choice.on_time_chance)}
              </li>
            </ul>
            {can('report') && (
              <Button
                label={`Choose: ${choice.label}`}
                unavailable={changer.busy}
                onClick={() => changer.send(choice.changes)}
              >
                Choose
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
