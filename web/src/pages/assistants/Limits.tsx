import { Tag } from '../../components/Notice';
import type { Credential } from '../../kept/types';

/** What holds back an assistant that may approve. */
export function Limits(limits: Partial<Pick<Credential, 'has_pin' | 'cost_cap_cents'>>) {
  return (
    <>
      {limits.has_pin && <Tag>PIN</Tag>}
      {!!limits.cost_cap_cents && <Tag>Up to {(limits.cost_cap_cents / 100).toFixed(2)}</Tag>}
    </>
  );
}
