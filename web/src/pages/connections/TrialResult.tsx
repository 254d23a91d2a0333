import { Notice } from '../../components/Notice';
import { OutsideLink } from '../../components/OutsideLink';
import type { Trial } from '../../kept/connections-api';

export function TrialResult({ trial: { ok, message, link } }: { trial: Trial }) {
  return (
    <Notice tone={ok ? 'good' : 'bad'} role={ok ? 'status' : 'alert'}>
      <p>{message}</p>
      <div class="cluster">
        <OutsideLink href={link}>Open the text</OutsideLink>
      </div>
    </Notice>
  );
}
