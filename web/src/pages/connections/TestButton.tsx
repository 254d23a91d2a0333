import { Button } from '../../components/Button';
import type { Request } from '../../kept/use-request';

/** Shares the form's request, so that a refusal lands beside the same fields as one of Save. */
export function TestButton({ request, test }: { request: Request; test: () => Promise<void> }) {
  return (
    <Button icon="plug" unavailable={request.busy} onClick={() => request.send(test)}>
      Test
    </Button>
  );
}
