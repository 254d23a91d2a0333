import { useErrorBoundary } from 'preact/hooks';
import type { Outlook, Reading } from '../kept/departure-types';
import type { Plan, Receipt } from '../kept/types';
import { BoardCard } from './BoardCard';
import { Frame } from './Frame';
import { textOf, type ToolResult } from './host';
import { type Found, NearMissCard } from './NearMissCard';
import { type Choices, OptionsCard } from './OptionsCard';
import { PlanCard } from './PlanCard';
import { ReceiptCard } from './ReceiptCard';

/** Any of the results that Kept gives this card. What one holds decides how it is shown. */
type Shown = Partial<Plan & Receipt & Found & Choices> & {
  has_morning?: boolean;
  after?: Outlook;
  plans?: Plan[];
};

export function Card({ result }: { result: ToolResult }) {
  const [undrawable] = useErrorBoundary(console.error) as [unknown, unknown];
  const shown: Shown = result.structuredContent ?? {};
  if (result.isError) return <Frame eyebrow="Not done" tone="bad" title={textOf(result)} />;
  const words = <Frame eyebrow="Kept" title={shown.speech ?? textOf(result)} />;
  return (!undrawable && viewOf(shown)) || words;
}

function viewOf(shown: Shown) {
  const { actions, after, plans, receipt_id: receiptId } = shown;
  const undecided = actions?.some(({ status }) => status === 'proposed');
  if (shown.near_miss ?? shown.near_misses?.length) return <NearMissCard found={shown as Found} />;
  if (undecided) return <PlanCard plans={[shown as Plan]} lead={after?.headline} />;
  if (shown.has_morning ?? after)
    return <BoardCard given={after ? undefined : (shown as Reading)} />;
  if (receiptId) return <ReceiptCard id={receiptId} given={shown.steps && (shown as Receipt)} />;
  if (actions?.length) return <PlanCard plans={[shown as Plan]} />;
  if (shown.options?.length) return <OptionsCard choices={shown as Choices} />;
  if (plans?.length) return <PlanCard plans={plans} />;
  return undefined;
}
