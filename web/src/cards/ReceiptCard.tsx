import { useEffect, useState } from 'preact/hooks';
import { Bar } from '../components/Bar';
import { Lines } from '../components/Lines';
import { Failure, Tag } from '../components/Notice';
import { failureText } from '../kept/failures';
import type { Receipt } from '../kept/types';
import { Seal } from '../ledger/Seal';
import { decisionOf, standingOf, standingOfAction } from '../ledger/wording';
import { keepTimeAs, moment } from '../text/times';
import { capitalised } from '../text/words';
import { Frame } from './Frame';
import { callTool } from './host';

const WAIT_MS = 2000;

export function ReceiptCard({ id, given }: { id: string; given?: Receipt }) {
  const [receipt, setReceipt] = useState(given);
  const [failure, setFailure] = useState<string>();
  // A receipt doesn't say whose clock it goes by. Without an answer, this screen's stands in.
  useEffect(() => void callTool('get_household', {}).then(keepTimeAs, () => undefined), []);
  useEffect(() => {
    if (receipt && receipt.verdict !== 'running') return;
    callTool('get_receipt', { receipt_id: id, wait_ms: WAIT_MS }).then(
      setReceipt,
      (reason: unknown) => setFailure(failureText(reason)),
    );
  }, [receipt]);
  if (!receipt) return <Frame eyebrow="Receipt" title={failure ?? 'One moment…'} />;

  const standing = standingOf(receipt);
  const { progress, proof, steps } = receipt;
  return (
    <Frame
      eyebrow={standing.label}
      tone={standing.tone}
      title={capitalised(receipt.task)}
      unreal={receipt.demo && 'Simulated'}
      aside={<Seal standing={standing} />}
    >
      <Failure text={failure} />
      {receipt.verdict === 'running' && (
        <Bar
          label="Progress"
          fraction={progress?.total ? progress.done / progress.total : undefined}
        />
      )}
      {steps.length === 0 ? (
        <p>{receipt.speech}</p>
      ) : (
        <ul class="card items">
          {steps.map(({ step, summary, not_proven: limits, ...state }) => (
            <li key={step}>
              <div>
                <p>{summary}</p>
                {limits.length > 0 && <p class="small soft">Not proven: {limits.join(' ')}</p>}
              </div>
              {steps.length > 1 && (
                <Tag tone={standingOfAction(state).tone}>{standingOfAction(state).label}</Tag>
              )}
            </li>
          ))}
        </ul>
      )}
      <Lines
        lines={[
          ['Asked by', `${receipt.requested_by}, ${moment(receipt.started_at)}`],
          decisionOf(receipt),
          ['Signed receipt', proof && `No. ${String(proof.seq)}`],
        ]}
      />
    </Frame>
  );
}
