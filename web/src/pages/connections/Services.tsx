import { Section } from '../../components/Page';
import { Rows } from '../../components/Rows';
import { AnswerWarning } from './AnswerWarning';
import { Calendars } from './Calendars';
import type { PartProps } from './part';
import { Readings } from './Readings';
import { messageForms, type ServiceForm, trackingForms } from './service-forms';
import { ServiceRow } from './ServiceRow';

export function Services(props: PartProps) {
  const rowsFor = (forms: ServiceForm[]) =>
    forms.map((form) => (
      <ServiceRow
        key={form.kind}
        form={form}
        connection={props.setup.connections.find(({ kind }) => kind === form.kind)}
        {...props}
      />
    ));
  return (
    <>
      <Calendars {...props} />
      <Section title="Messages" lead="A text needs none of these: it opens on your own phone.">
        <Rows>{rowsFor(messageForms)}</Rows>
        <AnswerWarning setup={props.setup} />
        {!props.setup.simulated && (
          <p class="small soft">
            To get alerts, report a delay and approve while you're out,{' '}
            <a href="#/setup/phone">add your phone</a>.
          </p>
        )}
      </Section>
      <Section
        title="Live updates"
        lead="With your own keys, Kept can spot a delay before you say so. Without them, just tell it."
      >
        <Rows>{rowsFor(trackingForms)}</Rows>
      </Section>
      <Readings />
    </>
  );
}
