import { Notice, type Tone } from '../components/Notice';
import type { Findings } from '../kept/types';
import { Problems } from './Problems';

/** The notes and named exceptions that any kind of action may carry. */
export function Remarks({ findings, tone }: { findings: Findings; tone: Tone }) {
  const { notes = [], problems = [], problems_cursor: cursor } = findings;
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
