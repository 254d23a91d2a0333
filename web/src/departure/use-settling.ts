import { useEffect, useState } from 'preact/hooks';

/** Longer than the second that two people's taps on one button may be apart. */
const SETTLE_MS = 1200;

/**
 * True for a moment after `meaning` changes. A tap that lands then was aimed at what the button
 * meant before, whether it is the second half of a double tap or another screen got there first.
 */
export function useSettling(meaning: string, atFirst = false): boolean {
  const [seen, setSeen] = useState({ meaning, settling: atFirst });
  useEffect(() => {
    if (meaning !== seen.meaning) setSeen({ meaning, settling: true });
    const timer = setTimeout(setSeen, SETTLE_MS, { meaning, settling: false });
    return () => clearTimeout(timer);
  }, [meaning]);
  return seen.settling || meaning !== seen.meaning;
}
