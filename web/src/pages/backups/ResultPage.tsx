import { Page } from '../../components/Page';
import { PlanView } from '../../ledger/PlanView';
import { ReceiptSlip } from '../../ledger/ReceiptSlip';
import { route, toBackups } from '../../shell/router';

export function ResultPage() {
  const { query } = route.value;
  const [receipt, plan, from] = [query.get('receipt'), query.get('plan'), query.get('from')];
  const back = from?.startsWith('#/backups/')
    ? { href: from, label: 'Back to the files' }
    : toBackups;
  return (
    <Page title={plan ? 'Request' : 'Receipt'} back={back}>
      {receipt && <ReceiptSlip key={receipt} id={receipt} />}
      {plan && <PlanView key={plan} id={plan} />}
    </Page>
  );
}
