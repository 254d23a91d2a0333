import { NumberField, TextField } from '../../components/Fields';
import { ItemList } from '../../components/ItemList';
import { spoken } from '../../departure/clock';
import { can } from '../../kept/household';
import type { DisruptionKind, Offer } from '../../kept/recovery-types';
import { money } from '../../text/quantities';
import { joined } from '../../text/words';
import type { PartProps } from './use-recovery';

const flights = { noun: 'flight', icon: 'plane', example: 'BA 1442', app: "airline's" } as const;
const windows = {
  noun: 'delivery window',
  icon: 'parcel',
  example: '7 to 8 pm',
  app: "shop's",
} as const;

const wordings: Partial<Record<DisruptionKind, typeof flights | typeof windows>> = {
  flight_delayed: flights,
  flight_cancelled: flights,
  delivery_late: windows,
};

/** Airlines and shops don't tell Kept what they have, so the person does. */
export function Offers({ context: { disruption, offers = [], currency }, report }: PartProps) {
  const words = disruption && wordings[disruption.kind];
  if (!words || !can('report')) return null;
  return (
    <ItemList<Offer>
      title={`Other ${words.noun}s`}
      noun={words.noun}
      empty={`Seen one in the ${words.app} app? Add it, and Kept compares it with the rest.`}
      items={offers}
      blank={{}}
      save={(all) => report({ offers: all })}
      row={({ label, arrival, cost }) => ({
        icon: words.icon,
        title: label,
        detail: joined(`Arrives ${spoken(arrival)}`, money(cost ?? 0, currency)),
      })}
      fields={({ text, number }) => (
        <>
          <TextField required label="Name" placeholder={words.example} {...text('label')} />
          <div class="field-pair">
            <TextField required label="Arrives at" type="time" {...text('arrival')} />
            <NumberField format="money" label={`Extra cost (${currency})`} {...number('cost')} />
          </div>
          <TextField label="Link to book it (optional)" inputMode="url" {...text('link')} />
          <TextField label="Number to call (optional)" inputMode="tel" {...text('phone')} />
        </>
      )}
    />
  );
}
