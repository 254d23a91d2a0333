import { useEffect } from 'preact/hooks';
import { connectionState } from '../kept/connection';
import { type Live, useLive } from '../kept/live';
import { call } from '../kept/tools';
import type { Receipt } from '../kept/types';

// Short, so that the bar moves and one of the browser's few connections isn't held for long.
const WAIT_MS = 400;

/** A receipt kept up to date, with the progress of its work while that runs. */
export function useReceipt(receipt_id: string, initial?: Receipt): Live<Receipt> {
  const live = useLive('receipts', () => call('get_receipt', { receipt_id, wait_ms: 0 }), initial);
  const following = live.data.value?.verdict === 'running' && connectionState.value === 'connected';

  useEffect(() => {
    let wanted = following;
    async function follow() {
      while (wanted) {
        const receipt = await call('get_receipt', { receipt_id, wait_ms: WAIT_MS });
        if (!wanted) return;
        live.set(receipt);
        wanted = receipt.verdict === 'running';
      }
    }
    follow().catch(live.reload);
    return () => {
      wanted = false;
    };
  }, [following, live, receipt_id]);

  return live;
}
