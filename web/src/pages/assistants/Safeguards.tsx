import { NumberField, TextField } from '../../components/Fields';
import type { Draft } from '../../components/use-draft';

export interface Safeguards {
  cap?: number;
  pin?: string;
}

export const safeguardsOf = ({ cap = 0, pin }: Safeguards) => ({
  cost_cap_cents: Math.round(cap * 100),
  pin,
});

/** For an assistant that may pass on a yes. */
export function SafeguardFields({ draft }: { draft: Draft<Safeguards> }) {
  return (
    <>
      <NumberField
        format="money"
        label="The most that one yes may cost"
        placeholder="0"
        hint="In your own currency. Anything dearer waits for an adult here or on their phone."
        {...draft.number('cap')}
        place="cost_cap_cents"
      />
      <TextField
        label="PIN for approving (optional)"
        hint="4 to 12 digits. Set one if children or guests can talk to this assistant."
        title="4 to 12 digits"
        inputMode="numeric"
        pattern="[0-9]{4,12}"
        {...draft.text('pin')}
      />
    </>
  );
}
