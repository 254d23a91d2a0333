import { Section } from '../../components/Page';
import { Row } from '../../components/Rows';
import type { JamView } from '../../jam/types';
import { keyAndTempo, spanText } from '../../jam/wording';
import { joined } from '../../text/words';
import { likeAddress } from './addresses';
import { ExportButton } from './ExportButton';
import { HearButton } from './HearButton';
import { mayChange } from './permissions';
import { SomeRows } from './SomeRows';
import { canCompare, canSound } from './remains';
import type { Actions } from './use-actions';

export function Takes({ jam, actions }: { jam: JamView; actions: Actions }) {
  const { jam_id } = jam;
  if (jam.takes.length === 0 || !canSound(jam)) return null;
  const takes = jam.takes.map((take, index) => ({ ...take, title: `Take ${String(index + 1)}` }));
  return (
    <Section title="Takes" lead="What you played between pauses, the latest first.">
      <SomeRows items={takes.reverse()} first={5} noun="takes">
        {({ title, id, from, to, ...take }) => (
          <Row
            key={title}
            icon="music"
            title={title}
            detail={joined(spanText({ from, to }), keyAndTempo(take))}
          >
            <HearButton jamId={jam_id} span={{ from, to }} of={title} />
            {mayChange() && (
              <ExportButton
                span={{ from, to }}
                named={{ near_miss_id: id }}
                format={jam.kind === 'midi' ? 'midi' : 'wav'}
                of={title}
                actions={actions}
              />
            )}
            {canCompare(jam) && (
              <a
                class="button button-quiet button-small"
                href={likeAddress({ jam_id, id, from, to })}
                aria-label={`More like this: ${title}`}
              >
                More like this
              </a>
            )}
          </Row>
        )}
      </SomeRows>
    </Section>
  );
}
