import type { ComponentProps } from 'preact';
import { useState } from 'preact/hooks';
import { useRequest } from '../kept/use-request';
import type { Button } from './Button';

type TapProps = Pick<ComponentProps<typeof Button>, 'small' | 'busy' | 'unavailable' | 'onClick'>;

/** One request at a time for several buttons. Only the one that was tapped shows as busy. */
export function useTaps(after?: () => void) {
  const request = useRequest();
  const [tapped, setTapped] = useState<string>();
  const tap = (name: string, work: () => Promise<unknown>): TapProps => ({
    small: true,
    busy: request.busy && tapped === name,
    unavailable: request.busy,
    onClick: () => {
      setTapped(name);
      request.send(() => work().then(after));
    },
  });
  return { tap, failure: request.failure };
}
