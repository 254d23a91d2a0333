import type { ComponentChildren } from 'preact';
import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import type { Request } from '../../kept/use-request';

interface Props {
  request: Request;
  isSaved: boolean;
  /** The form's other buttons. */
  children?: ComponentChildren;
}

export function SaveRow({ request, isSaved, children }: Props) {
  return (
    <>
      <Failure text={request.failure} />
      <div class="cluster">
        <Button look="primary" busy={request.busy}>
          Save
        </Button>
        {children}
        <p class="small soft" role="status">
          {isSaved && 'Saved.'}
        </p>
      </div>
    </>
  );
}
