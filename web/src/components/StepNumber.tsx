import './StepNumber.css';
import { Icon } from './Icon';

export function StepNumber({ number, done }: { number: number; done: boolean }) {
  return (
    <span class={done ? 'step-number step-number-done' : 'step-number'} aria-hidden="true">
      {done ? <Icon name="check" /> : number}
    </span>
  );
}
