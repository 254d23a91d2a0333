import { useSignal } from '@preact/signals';
import { failureText } from './failures';

export interface Request {
  busy: boolean;
  failure: string | undefined;
  /** Ignored while an earlier one is under way, so twenty taps make one request. */
  send: (work: () => Promise<unknown>) => void;
  clear: () => void;
}

/** The state of something a person asked for. Nothing shows as done until Kept has answered. */
export function useRequest(): Request {
  const busy = useSignal(false);
  const failure = useSignal<string | undefined>(undefined);
  return {
    busy: busy.value,
    failure: failure.value,
    clear: () => (failure.value = undefined),
    send(work) {
      if (busy.value) return;
      busy.value = true;
      failure.value = undefined;
      work()
        .catch((reason: unknown) => (failure.value = failureText(reason)))
        .finally(() => (busy.value = false));
    },
  };
}
