import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Notice } from '../../components/Notice';
import type { SeedFormat, Span } from '../../jam/types';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { receiptAddress } from '../../shell/router';

type Named = { near_miss_id: string };

export interface Actions {
  busy: boolean;
  failure: string | undefined;
  /** What the last one did. The near-miss itself leaves the page, as it is a miss no longer. */
  outcome: ComponentChildren;
  keep: (where: Named | { t: number }) => void;
  exportSeed: (what: Named | Span, format: SeedFormat) => void;
}

/** The link's path alone, as this browser may know Kept by another name than Kept itself does. */
export const downloadPath = (url: string) => new URL(url, location.href).pathname;

function download(url: string): void {
  Object.assign(document.createElement('a'), { href: downloadPath(url), download: '' }).click();
}

export function useActions(jamId: string, reload: () => void): Actions {
  const request = useRequest();
  const [outcome, setOutcome] = useState<ComponentChildren>();
  const act = (work: () => Promise<ComponentChildren>) =>
    request.send(async () => {
      setOutcome(undefined);
      setOutcome(await work());
      reload();
    });
  return {
    busy: request.busy,
    failure: request.failure,
    outcome,
    keep: (where) =>
      act(async () => {
        const { speech } = await call('control_jam', { jam_id: jamId, action: 'keep', ...where });
        return (
          <Notice tone="good" icon="flag" role="status">
            {speech}
          </Notice>
        );
      }),
    exportSeed: (what, format) =>
      act(async () => {
        const seed = await call('export_seed', { jam_id: jamId, format, ...what });
        const proven = seed.verdict === 'done-and-proven';
        if (proven && seed.download_url) download(seed.download_url);
        return (
          <Notice tone={proven ? 'good' : 'caution'} role="status">
            <p>
              {seed.speech}{' '}
              {seed.receipt_id && <a href={receiptAddress(seed.receipt_id)}>See the receipt</a>}
            </p>
          </Notice>
        );
      }),
  };
}
