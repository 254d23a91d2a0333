import './TaskRow.css';
import type { ComponentChildren } from 'preact';
import { Button } from '../../components/Button';
import type { Changer } from '../../departure/use-changes';
import type { Changes } from '../../kept/departure-types';
import { can } from '../../kept/household';

interface Props {
  title: string;
  /** In full, for a screen reader, as every row's buttons show the same words. */
  name: string;
  detail?: ComponentChildren;
  /** Each button's words, and what it reports. */
  answers: Record<string, Changes>;
  changer: Changer;
}

export function TaskRow({ title, name, detail, answers, changer }: Props) {
  return (
    <li class="task-row">
      <p>
        {title} {detail && <span class="small soft">{detail}</span>}
      </p>
      {can('report') &&
        Object.entries(answers).map(([words, changes], index) => (
          <Button
            key={index}
            small
            look={changes.done ? 'plain' : 'quiet'}
            label={`${words}: ${name}`}
            unavailable={changer.busy}
            onClick={() => changer.send(changes)}
          >
            {words}
          </Button>
        ))}
    </li>
  );
}
