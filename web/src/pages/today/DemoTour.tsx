import { LinkRow } from '../../components/LinkRow';
import { Section } from '../../components/Page';
import { Rows } from '../../components/Rows';

export function DemoTour() {
  return (
    <Section title="Things to try">
      <Rows>
        <LinkRow
          href="#/week"
          icon="calendar"
          title="Find the gap in the week"
          detail="Nobody is free for one pickup. Get it covered, days ahead."
        />
        <LinkRow
          href="#/delays"
          icon="detour"
          title="Be forty minutes late"
          detail="See what that topples, and choose a way out."
        />
        <LinkRow
          href="#/morning"
          icon="sunrise"
          title="Let the morning slip"
          detail="The bathroom is taken. Can you still leave at eight?"
        />
        <LinkRow
          href="#/jam"
          icon="music"
          title="Find the idea you walked past"
          detail="Hear a jam again, from just before its best moment."
        />
        <LinkRow
          href="#/ask"
          icon="disk"
          title="Ask for a chore"
          detail="Get a receipt that says what was checked."
        />
      </Rows>
    </Section>
  );
}
