import { apply } from '../../changes/changes';
import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { useTaps } from '../../components/use-taps';
import { can } from '../../kept/household';
import { call } from '../../kept/tools';
import type { Sense, Week } from '../../kept/week-types';
import { entryOf } from './agenda';
import { open } from './sheet';

export function Questions({ week }: { week: Week }) {
  const { tap, failure } = useTaps();
  if (week.questions.length === 0 || !can('approve')) return null;
  const answer = (event: string, sense: Sense) =>
    tap(event + sense, () => call('draft_week', { readings: [{ event, sense }] }).then(apply));
  return (
    <Section
      title="Kept isn't sure"
      lead="It asks once, and remembers for every event with that title."
    >
      <Rows>
        {week.questions.map(({ event_id: id, question, if_yes: yes, if_no: no }) => {
          const entry = entryOf(week, id);
          return (
            <Row key={id} icon="ask" title={question} detail={entry?.when}>
              <div class="cluster">
                <Button label={`Yes: ${question}`} {...answer(id, yes)}>
                  Yes
                </Button>
                <Button label={`No: ${question}`} {...answer(id, no)}>
                  No
                </Button>
                {entry && (
                  <Button
                    small
                    look="quiet"
                    label={`Something else: ${question}`}
                    onClick={open({ is: 'reading', entry })}
                  >
                    Something else
                  </Button>
                )}
              </div>
            </Row>
          );
        })}
      </Rows>
      <Failure text={failure} />
    </Section>
  );
}
