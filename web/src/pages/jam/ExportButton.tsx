import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Dialog } from '../../components/Dialog';
import type { Span } from '../../jam/types';
import { spanText } from '../../jam/wording';
import type { Actions, Named } from './use-actions';

/** A sound file holds two minutes, and Kept widens a cut to the beat or the bar. */
const LONGEST_SOUND_S = 110;

interface Props {
  span: Span;
  /** Without it, the span itself is exported. */
  named?: Named;
  format: 'midi' | 'wav';
  /** In a row, what it exports, for a screen reader. */
  of?: string;
  actions: Pick<Actions, 'busy' | 'exportSeed'>;
}

function partsOf({ from, to }: Span): Span[] {
  const parts = Math.ceil((to - from) / LONGEST_SOUND_S);
  const edge = (index: number) => from + ((to - from) * index) / parts;
  return Array.from({ length: parts }, (_, index) => ({ from: edge(index), to: edge(index + 1) }));
}

export function ExportButton({ span, named, format, of, actions }: Props) {
  const [choosing, setChoosing] = useState(false);
  const parts = format === 'wav' ? partsOf(span) : [];
  const exportPart = (part: Named | Span) => {
    setChoosing(false);
    actions.exportSeed(part, format);
  };
  return (
    <>
      <Button
        {...(of && { small: true, look: 'quiet', label: `Export: ${of}` })}
        icon="down"
        unavailable={actions.busy}
        onClick={() => (parts.length > 1 ? setChoosing(true) : exportPart(named ?? span))}
      >
        {of ? 'Export' : `Export ${format.toUpperCase()}`}
      </Button>
      {choosing && (
        <Dialog title="Which part?" onClose={() => setChoosing(false)}>
          <p class="soft">An exported sound file holds up to two minutes.</p>
          <div class="cluster">
            {parts.map((part) => (
              <Button key={part.from} icon="down" onClick={() => exportPart(part)}>
                {spanText(part)}
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
