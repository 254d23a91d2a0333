import { Icon } from '../../components/Icon';
import { Section } from '../../components/Page';
import { Rows } from '../../components/Rows';

export function Done({ done }: { done: string[] }) {
  return (
    <Section
      title="What Kept did"
      action={
        <a class="button button-quiet button-small" href="#/receipts">
          See the receipts
        </a>
      }
    >
      <Rows empty="Nothing in the last seven days.">
        {done.map((text) => (
          <li key={text} class="today-done">
            <Icon name="receipt" />
            {text}
          </li>
        ))}
      </Rows>
    </Section>
  );
}
