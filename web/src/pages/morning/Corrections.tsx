import { Button } from '../../components/Button';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import type { Changer } from '../../departure/use-changes';
import { can } from '../../kept/household';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { count } from '../../text/quantities';

export function Corrections({ changer }: { changer: Changer }) {
  const suggestions = useLive('departure', () => call('get_routines', {})).data.value?.suggestions;
  if (!suggestions?.length) return null;
  return (
    <Section title="Better estimates" lead="From the times that you've reported.">
      <Rows>
        {suggestions.map(({ reason, routine, task, minutes }) => (
          <Row key={routine + task} icon="clock" title={reason} detail={routine}>
            {can('propose') && (
              <Button
                small
                onClick={() => changer.sendWeek({ corrections: [{ routine, task, minutes }] })}
              >
                Allow {count(minutes, 'minute')}
              </Button>
            )}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
