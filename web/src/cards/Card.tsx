import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import type { Outlook } from '../kept/departure-types';
import { hasPlan, hasReceipt } from '../kept/results';
import type { Plan } from '../kept/types';
import { BoardCard } from './BoardCard';
import { Frame } from './Frame';
import { refusalFrom, type Shown, textOf, type ToolResult } from './host';
import { NearMissCard } from './NearMissCard';
import { OptionsCard } from './OptionsCard';
import { PlanCard } from './PlanCard';
import { ReceiptCard } from './ReceiptCard';
import { isWaiting, readWhole } from './whole';

export function Card({ result }: { result: ToolResult }) {
  const [undrawable] = useErrorBoundary(console.error) as [unknown, unknown];
  const given = result.structuredContent;
  const [shown, setShown] = useState(given?.abridged ? undefined : given);
  // The speech stands in until the whole arrives, and stays if it never does.
  useEffect(() => {
    if (given?.abridged) readWhole(given).then(setShown, () => undefined);
  }, []);
  if (result.isError)
    return <Frame eyebrow="Not done" tone="bad" title={refusalFrom(result).message} />;
  const words = <Frame eyebrow="Kept" title={given?.speech ?? textOf(result)} />;
  return (!undrawable && shown && viewOf(shown)) || words;
}

/** How the morning would stand with a change to it. */
function headlineOf({ actions: [first] }: Plan): string | undefined {
  if (first?.action !== 'departure_update') return undefined;
  return (first.preview.after as Outlook | undefined)?.headline;
}

/** A host need not say which tool answered, so what a result holds decides how it is shown. */
function viewOf(shown: Shown) {
  if ('near_miss' in shown || 'selected' in shown) return <NearMissCard found={shown} />;
  if (hasPlan(shown) && isWaiting(shown))
    return <PlanCard plans={[shown]} lead={headlineOf(shown)} />;
  if ('after' in shown) return <BoardCard />;
  if ('has_morning' in shown) return shown.has_morning && <BoardCard given={shown} />;
  if ('receipt_id' in shown && shown.receipt_id)
    return <ReceiptCard id={shown.receipt_id} given={hasReceipt(shown) ? shown : undefined} />;
  if (hasPlan(shown) && shown.actions.length > 0) return <PlanCard plans={[shown]} />;
  if ('options' in shown && shown.options.length > 0) return <OptionsCard choices={shown} />;
  if ('plans' in shown && shown.plans.length > 0) return <PlanCard plans={shown.plans} />;
  return undefined;
}
