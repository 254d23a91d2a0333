import { Disclosure } from '../components/Disclosure';
import { Name } from '../components/Name';
import { Notice, type Tone } from '../components/Notice';
import type { Findings, Problem } from '../kept/types';

const PROBLEMS_AT_FIRST = 3;

/** The notes and named exceptions that any kind of action may carry. */
export function Remarks({
  findings: { notes = [], problems = [] },
  tone,
}: {
  findings: Findings;
  tone: Tone;
}) {
  const rest = problems.slice(PROBLEMS_AT_FIRST);
  return (
    <>
      {problems.length > 0 && (
        <Notice tone={tone}>
          <Problems problems={problems.slice(0, PROBLEMS_AT_FIRST)} />
          {rest.length > 0 && (
            <Disclosure summary={`${rest.length.toLocaleString()} more`}>
              <Problems problems={rest} />
            </Disclosure>
          )}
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

function Problems({ problems }: { problems: Problem[] }) {
  return (
    <ul class="stack-tight">
      {problems.map(({ path, reason }, index) => (
        <li key={index}>
          <strong>
            <Name text={path} />
          </strong>
          : {reason}
        </li>
      ))}
    </ul>
  );
}
