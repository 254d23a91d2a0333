import { useEffect } from 'preact/hooks';
import { connectionState } from './connection';

const EVERY_MS = 3000;

/** For what no topic announces, such as a disk being plugged in. It rests while nobody looks. */
export function usePolling(read: () => void): void {
  useEffect(() => {
    const timer = setInterval(() => {
      if (!document.hidden && connectionState.value === 'connected') read();
    }, EVERY_MS);
    return () => clearInterval(timer);
  }, [read]);
}
