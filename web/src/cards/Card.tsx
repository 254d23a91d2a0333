import { useErrorBoundary } from 'preact/hooks';
import { hasPlan, hasReceipt } from '../kept/results';
import { BoardCard } from './BoardCard';
import { Frame } from './Frame';
import { refusalFrom, type Shown, textOf, type ToolResult } from './host';
import { NearMissCard } from './NearMissCard';
import { OptionsCard } from './OptionsCard';
import { PlanCard } from './PlanCard';
import { ReceiptCard } from './ReceiptCard';

export function Card({ result }: { result: ToolResult }) {
  const [undrawable] = useErrorBoundary(console.error) as [unknown, unknown];
  const shown = result.structuredContent;
  if (result.isError)
    return <Frame eyebrow="Not done" tone="bad" title={refusalFrom(result).message} />;
  const words = <Frame eyebrow="Kept" title={shown?.speech ?? textOf(result)} />;
  return (!undrawable && shown && viewOf(shown)) || words;
}

/** A host need not say which tool answered, so what a result holds decides how it is shown. */
function viewOf(shown: Shown) {
  if ('near_miss' in shown || ('selected' in shown && shown.near_misses.length > 0))
    return <NearMissCard found={shown} />;
  const after = 'after' in shown ? shown.after : undefined;
  if (hasPlan(shown) && shown.actions.some(({ status }) => status === 'proposed'))
    return <PlanCard plans={[shown]} lead={after?.headline} />;
  if (after) return <BoardCard />;
  if ('has_morning' in shown) return shown.has_morning && <BoardCard given={shown} />;
  if ('receipt_id' in shown && shown.receipt_id)
    return <ReceiptCard id={shown.receipt_id} given={hasReceipt(shown) ? shown : undefined} />;
  if (hasPlan(shown) && shown.actions.length > 0) return <PlanCard plans={[shown]} />;
  if ('options' in shown && shown.options.length > 0) return <OptionsCard choices={shown} />;
  if ('plans' in shown && shown.plans.length > 0) return <PlanCard plans={shown.plans} />;
  return undefined;
}
