import type { ComponentChildren } from 'preact';
import type { Request } from '../kept/use-request';
import { Refusals } from './Refusal';

interface Props {
  class?: string;
  'aria-label'?: string;
  children: ComponentChildren;
  /** The request whose refusals its fields show. */
  request?: Request;
  /** Called once the browser has checked the fields. No page loads. */
  onSubmit: () => void;
}

export function Form({ request, children, onSubmit, ...form }: Props) {
  return (
    <form
      {...form}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <Refusals of={request}>{children}</Refusals>
    </form>
  );
}
