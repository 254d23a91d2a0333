import { Notice, type Tone } from '../components/Notice';
import type { Fields } from '../kept/types';
import { Facts } from '../kinds/facts';
import { Problems } from './Problems';

/** The notes and named exceptions that any kind of action may carry. */
export function Remarks({ findings, tone }: { findings: Fields; tone: Tone }) {
  const facts = new Facts(findings);
  const notes = facts.texts('notes');
  const problems = facts.list('problems');
  const cursor = facts.text('problems_cursor');
  return (
    <>
      {problems.length > 0 && (
        <Notice tone={tone}>
          <Problems key={cursor} named={problems} cursor={cursor} />
        </Notice>
      )}
      {notes.length > 0 && (
        <Notice tone="quiet">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </Notice>
      )}
    </>
  );
}
