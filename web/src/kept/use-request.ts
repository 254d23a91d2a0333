import { useSignal } from '@preact/signals';
import { failureText, type Grounds, groundsOf } from './failures';

export interface Request {
  busy: boolean;
  /** Why the last one failed, unless a field is saying so. */
  failure: string | undefined;
  /** The same, for the field at its place. */
  refusal: (Grounds & { words: string }) | undefined;
  /** Called by a field that shows the refusal. Returns a function for when it no longer does. */
  claim: () => () => void;
  /** Ignored while an earlier one is under way, so twenty taps make one request. */
  send: (work: () => Promise<unknown>) => void;
  clear: () => void;
}

/** The state of something a person asked for. Nothing shows as done until Kept has answered. */
export function useRequest(): Request {
  const busy = useSignal(false);
  const refusal = useSignal<Request['refusal']>(undefined);
  const claims = useSignal(0);

  return {
    busy: busy.value,
    failure: claims.value > 0 ? undefined : refusal.value?.words,
    refusal: refusal.value,
    claim() {
      claims.value++;
      return () => claims.value--;
    },
    clear: () => (refusal.value = undefined),
    send(work) {
      if (busy.value) return;
      busy.value = true;
      refusal.value = undefined;
      work()
        .catch(
          (reason: unknown) =>
            (refusal.value = { ...groundsOf(reason), words: failureText(reason) }),
        )
        .finally(() => (busy.value = false));
    },
  };
}
