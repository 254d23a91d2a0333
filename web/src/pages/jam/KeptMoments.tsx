import { Button } from '../../components/Button';
import { Icon } from '../../components/Icon';
import { Tag } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import type { JamView } from '../../jam/types';
import { spanText, timecode } from '../../jam/wording';
import { joined } from '../../text/words';
import { ExportButton } from './ExportButton';
import { HearButton } from './HearButton';
import { mayChange } from './permissions';
import { canSound, marksOf } from './remains';
import { type Actions, downloadPath } from './use-actions';

// People say "keep that" after the thing that they mean.
const BEFORE_S = 20;
const AFTER_S = 10;

const MISSING = 'Its file is no longer in the Kept moments folder.';

export function KeptMoments({ jam, actions }: { jam: JamView; actions: Actions }) {
  const marks = marksOf(jam);
  if (marks.length + jam.moments.length === 0) return null;
  const format = jam.kind === 'midi' ? 'midi' : 'wav';

  const files = jam.moments.map(({ name, missing, download_url: url, from, to }) => (
    <Row
      key={name}
      icon="music"
      title={name}
      tags={missing && <Tag tone="caution">Missing</Tag>}
      detail={joined(spanText({ from, to }), missing && MISSING)}
    >
      {canSound(jam) && <HearButton jamId={jam.jam_id} span={{ from, to }} of={name} />}
      {!missing && (
        <a
          class="button button-quiet button-small"
          href={downloadPath(url)}
          download
          aria-label={`Download ${name}`}
        >
          <Icon name="down" />
          Download
        </a>
      )}
    </Row>
  ));
  const spots = marks.map((t) => {
    const span = { from: Math.max(0, t - BEFORE_S), to: Math.min(jam.duration, t + AFTER_S) };
    const title = `Kept at ${timecode(t)}`;
    return (
      <Row key={t} icon="flag" title={title} detail={spanText(span)}>
        <HearButton jamId={jam.jam_id} span={span} of={title} />
        {mayChange() && (
          <>
            <ExportButton span={span} format={format} of={title} actions={actions} />
            <Button
              small
              look="quiet"
              label={`Remove: ${title}`}
              unavailable={actions.busy}
              onClick={() => actions.unkeep(t)}
            >
              Remove
            </Button>
          </>
        )}
      </Row>
    );
  });
  return (
    <Section title="What you kept">
      <Rows>{[...files, ...spots]}</Rows>
    </Section>
  );
}
