import { useEffect, useState } from 'preact/hooks';
import { connectionState } from '../kept/connection';
import { type Live, useLive } from '../kept/live';
import { call } from '../kept/tools';
import type { Progress, Receipt } from '../kept/types';

// Short, so that steps show up as they finish and one of the browser's few connections isn't held for long.
const WAIT_MS = 1000;

/** A receipt kept up to date, with the progress of its work while that runs. */
export function useReceipt(
  receipt_id: string,
  initial?: Receipt,
): { live: Live<Receipt>; progress?: Progress } {
  const live = useLive('receipts', () => call('get_receipt', { receipt_id, wait_ms: 0 }), initial);
  const [progress, setProgress] = useState<Progress>();
  const following = live.data.value?.verdict === 'running' && connectionState.value === 'connected';

  useEffect(() => {
    let wanted = following;
    async function follow() {
      while (wanted) {
        const receipt = await call('get_receipt', { receipt_id, wait_ms: WAIT_MS }, setProgress);
        if (!wanted) return;
        setProgress(receipt.progress);
        live.set(receipt);
        wanted = receipt.verdict === 'running';
      }
    }
    setProgress(undefined);
    follow().catch(live.reload);
    return () => {
      wanted = false;
    };
  }, [following, live, receipt_id]);

  return { live, progress: progress ?? live.data.value?.progress };
}
