import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Choice, NumberField, SelectField, TextField } from '../../components/Fields';
import { ItemList } from '../../components/ItemList';
import { Failure, Tag } from '../../components/Notice';
import type { Draft } from '../../components/use-draft';
import { type Contact, saveContacts, testContact, type Trial } from '../../kept/connections-api';
import type { Channel } from '../../kept/recovery-types';
import { useRequest } from '../../kept/use-request';
import { channelName, channelOptions } from '../../recovery/wording';
import { count, money } from '../../text/quantities';
import { joined } from '../../text/words';
import { AnswerWarning, canHear, canSend } from './AnswerWarning';
import { Fallbacks } from './Fallbacks';
import type { PartProps } from './part';
import { TrialResult } from './TrialResult';

const addresses = {
  email: { label: 'Email address', inputMode: 'email' },
  sms: { label: 'Phone number', inputMode: 'tel' },
  ntfy: {
    label: 'Their ntfy topic',
    inputMode: 'url',
    hint: 'Anyone who knows a topic can read it, so make it long and hard to guess.',
  },
  home_assistant: {
    label: 'Action or entity',
    inputMode: 'url',
    hint: 'Such as notify.mobile_app_pixel, or assist_satellite.kitchen to announce it.',
  },
} as const satisfies Record<Channel, object>;

export function Contacts(props: PartProps) {
  const { setup, constraints, onSetup } = props;
  const { currency } = constraints.profile;
  const [trial, setTrial] = useState<Trial>();
  const [testing, setTesting] = useState<string>();
  const request = useRequest();
  const test = (name: string) =>
    request.send(async () => {
      setTrial(undefined);
      setTesting(name);
      setTrial(await testContact(name));
    });

  const row = ({ name, via, address, backup, everyone, minutes_away: away, cost }: Contact) => ({
    icon: 'person' as const,
    title: name,
    tags: (
      <>
        {backup && <Tag tone="good">Does pickups</Tag>}
        {everyone && <Tag>Whole household</Tag>}
        {!canSend(setup, via) && <Tag tone="bad">Service not set up</Tag>}
        {backup && !canHear(setup, via) && <Tag tone="caution">Can't answer Kept</Tag>}
      </>
    ),
    detail: joined(
      channelName(via),
      via !== 'ntfy' && address,
      backup && away !== undefined && `${count(away, 'minute')} away`,
      backup && money(cost ?? 0, currency),
    ),
    children: !setup.simulated && (
      <Button
        small
        look="quiet"
        label={`Send a test to ${name}`}
        busy={request.busy && testing === name}
        onClick={() => test(name)}
      >
        Send a test
      </Button>
    ),
  });

  return (
    <>
      <ItemList<Contact>
        title="Contacts"
        lead="Add each grown-up at home too, under their own name: that is where their alerts go."
        noun="contact"
        empty="Nobody yet. Who could do a pickup if you were stuck?"
        items={setup.contacts}
        blank={{ via: 'email' }}
        row={row}
        fields={(draft) => <ContactFields draft={draft} currency={currency} />}
        save={setup.simulated ? undefined : (contacts) => saveContacts(contacts).then(onSetup)}
      >
        {trial && <TrialResult trial={trial} />}
        <Failure text={request.failure} />
        <AnswerWarning setup={setup} />
      </ItemList>
      <Fallbacks {...props} />
    </>
  );
}

function ContactFields({ draft, currency }: { draft: Draft<Contact>; currency: string }) {
  const { item, text, number, flag } = draft;
  return (
    <>
      <TextField required label="Name" {...text('name')} />
      <SelectField<string> label="Reach them by" options={channelOptions} {...text('via')} />
      <TextField required {...addresses[item.via]} {...text('address')} />
      <Choice
        label="Has agreed to do pickups"
        hint="Kept suggests only people who have."
        {...flag('backup')}
      />
      {item.backup && (
        <div class="field-pair">
          <NumberField required label="Minutes away" {...number('minutes_away')} />
          <NumberField format="money" label={`Cost, if any (${currency})`} {...number('cost')} />
        </div>
      )}
      <Choice
        label="Reaches the whole household"
        hint="A shared topic, say, or the kitchen speaker."
        {...flag('everyone')}
      />
    </>
  );
}
