import './TaskTitle.css';
import { capitalised } from '../text/words';

const LONGEST_HEADLINE = 60;

/** What was asked. A whole paragraph is set as text, as it would fill a phone as a headline. */
export function TaskTitle({ task }: { task: string }) {
  const long = task.length > LONGEST_HEADLINE;
  return <h2 class={long ? 'task-title task-title-long' : 'task-title'}>{capitalised(task)}</h2>;
}
