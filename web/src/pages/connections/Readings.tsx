import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { age } from '../../text/quantities';
import { capitalised, joined } from '../../text/words';

async function readAll() {
  const both = await Promise.all([call('get_travel_status', {}), call('get_delivery_status', {})]);
  return both.flatMap(({ readings }) => readings);
}

/** What the connected services last said, whether or not it breaks anything. */
export function Readings() {
  const readings = useLive('recovery', readAll).data.value;
  if (!readings?.length) return null;
  return (
    <Section title="Being watched">
      <Rows>
        {readings.map(({ what, status, source, age_minutes }) => (
          <Row
            key={what + source}
            icon="look"
            title={what}
            detail={joined(capitalised(status), source, age(age_minutes))}
          />
        ))}
      </Rows>
    </Section>
  );
}
