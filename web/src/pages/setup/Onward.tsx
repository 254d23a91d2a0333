import type { ComponentChildren } from 'preact';
import { Button } from '../../components/Button';

export interface StepProps {
  next: () => void;
}

/** The way on: Next once the step is done, and until then Skip, beside the step's own button. */
export function Onward(props: StepProps & { done?: boolean; children?: ComponentChildren }) {
  return (
    <div class="setup-onward">
      <Button look={props.done ? 'primary' : 'quiet'} onClick={props.next}>
        {props.done ? 'Next' : 'Skip this step'}
      </Button>
      {props.children}
    </div>
  );
}
