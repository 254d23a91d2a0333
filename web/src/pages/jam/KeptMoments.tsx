import { Button } from '../../components/Button';
import { Icon } from '../../components/Icon';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { play } from '../../jam/player';
import type { JamView } from '../../jam/types';
import { spanText, timecode } from '../../jam/wording';
import { mayChange } from './permissions';
import { type Actions, downloadPath } from './use-actions';
import { canSound } from './use-jam';

// People say "keep that" after the thing that they mean.
const BEFORE_S = 20;
const AFTER_S = 10;

export function KeptMoments({ jam, actions }: { jam: JamView; actions: Actions }) {
  const marks = canSound(jam) ? jam.markers.filter(({ kind }) => kind === 'capture') : [];
  if (marks.length + jam.moments.length === 0) return null;

  const files = jam.moments.map((moment) => (
    <Row key={moment.name} icon="music" title={moment.name} detail={spanText(moment)}>
      {canSound(jam) && (
        <Button
          small
          look="quiet"
          icon="play"
          label={`Hear ${moment.name}`}
          onClick={() => play(jam.jam_id, moment)}
        >
          Hear
        </Button>
      )}
      <a
        class="button button-quiet button-small"
        href={downloadPath(moment.download_url)}
        download
        aria-label={`Download ${moment.name}`}
      >
        <Icon name="down" />
        Download
      </a>
    </Row>
  ));
  const spots = marks.map(({ t }) => {
    const span = { from: Math.max(0, t - BEFORE_S), to: Math.min(jam.duration, t + AFTER_S) };
    const title = `Kept at ${timecode(t)}`;
    return (
      <Row key={t} icon="flag" title={title} detail={spanText(span)}>
        <Button
          small
          look="quiet"
          icon="play"
          label={`Hear: ${title}`}
          onClick={() => play(jam.jam_id, span)}
        >
          Hear
        </Button>
        {mayChange() && (
          <Button
            small
            look="quiet"
            icon="down"
            label={`Export: ${title}`}
            unavailable={actions.busy}
            onClick={() => actions.exportSeed(span, jam.kind === 'midi' ? 'midi' : 'wav')}
          >
            Export
          </Button>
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
