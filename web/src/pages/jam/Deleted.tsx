import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { Notice } from '../../components/Notice';
import type { Result } from '../../kept/schema';
import { receiptAddress } from '../../shell/router';

/** A deletion that has just been proven. The jam's own page is gone, so the library tells of it. */
export const justDeleted = signal<Result<'control_jam'> | undefined>(undefined);

export function Deleted() {
  useEffect(() => () => (justDeleted.value = undefined), []);
  if (!justDeleted.value) return null;
  const { speech, receipt_id } = justDeleted.value;
  return (
    <Notice tone="good" role="status">
      <p>
        {speech} {receipt_id && <a href={receiptAddress(receipt_id)}>See the receipt</a>}
      </p>
    </Notice>
  );
}
