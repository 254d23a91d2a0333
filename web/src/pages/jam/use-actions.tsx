import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Change, JustChanged } from '../../changes/JustChanged';
import type { SeedFormat, Span } from '../../jam/types';
import { keyAndTempo, timecode } from '../../jam/wording';
import type { Args, Result } from '../../kept/schema';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { receiptAddress } from '../../shell/router';
import { count } from '../../text/quantities';
import { joined } from '../../text/words';

export type Named = { near_miss_id: string };

export interface Actions {
  busy: boolean;
  /** What the last one did. It ends the page, and stays in view wherever the button was. */
  outcome: ComponentChildren;
  keep: (where: Named | { t: number }) => void;
  unkeep: (t: number) => void;
  exportSeed: (what: Named | Span, format: SeedFormat) => void;
}

interface Done {
  words: ComponentChildren;
  failed?: boolean;
  undo?: () => void;
}

/** The link's path alone, as this browser may know Kept by another name than Kept itself does. */
export const downloadPath = (url: string) => new URL(url, location.href).pathname;

function download(url: string): void {
  Object.assign(document.createElement('a'), { href: downloadPath(url), download: '' }).click();
}

const isProven = ({ verdict }: Result<'export_seed'>) => verdict === 'done-and-proven';

function Exported({ seed }: { seed: Result<'export_seed'> }) {
  const { bars, beats_in_a_bar: beats, receipt_id: receiptId } = seed;
  const measure = joined(
    bars !== undefined && count(bars, 'bar') + (beats ? ` of ${count(beats, 'beat')}` : ''),
    keyAndTempo(seed),
  );
  return (
    <>
      {measure && <strong class="export-measure">{measure} </strong>}
      {measure && isProven(seed)
        ? `Saved as ${seed.format.toUpperCase()}, and read back.`
        : seed.speech}{' '}
      {receiptId && <a href={receiptAddress(receiptId)}>See the receipt</a>}
    </>
  );
}

export function useActions(jamId: string, reload: () => void): Actions {
  const request = useRequest();
  const [done, setDone] = useState<Done>();
  const act = (work: () => Promise<Done>) =>
    request.send(async () => {
      setDone(undefined);
      setDone(await work());
      reload();
    });
  const control = (args: Args<'control_jam'>) => call('control_jam', { jam_id: jamId, ...args });

  const keep: Actions['keep'] = (where) =>
    act(async () => {
      const { t, speech } = await control({ action: 'keep', ...where });
      if (t === undefined) return { words: speech };
      return { words: `Kept at ${timecode(t)}.`, undo: () => unkeep(t) };
    });
  const unkeep = (t: number) =>
    act(async () => {
      await control({ action: 'unkeep', t });
      return { words: `The mark at ${timecode(t)} is off again.`, undo: () => keep({ t }) };
    });
  const exportSeed: Actions['exportSeed'] = (what, format) =>
    act(async () => {
      const seed = await call('export_seed', { jam_id: jamId, format, ...what });
      const proven = isProven(seed);
      if (proven && seed.download_url) download(seed.download_url);
      return { words: <Exported seed={seed} />, failed: !proven };
    });

  const shown = request.failure ? { words: request.failure, failed: true } : done;
  const dismiss = () => {
    request.clear();
    setDone(undefined);
  };
  const outcome = (
    <JustChanged>
      {shown && (
        <Change failed={Boolean(shown.failed)} onUndo={shown.undo} onDismiss={dismiss}>
          {shown.words}
        </Change>
      )}
    </JustChanged>
  );
  return { busy: request.busy, outcome, keep, unkeep, exportSeed };
}
