import { useEffect } from 'preact/hooks';

const leftAt = new Map<string, number>();

/** Scrolls back to where a link was followed from. A list that loads late defeats the browser. */
export function useReturnToPlace(isDrawn: boolean): void {
  const address = location.hash;
  useEffect(() => {
    if (!isDrawn) return;
    const top = leftAt.get(address);
    leftAt.delete(address);
    if (top !== undefined) scrollTo(0, top);

    const note = ({ target }: Event) => {
      if (target instanceof Element && target.closest('main a')) leftAt.set(address, scrollY);
    };
    addEventListener('click', note);
    return () => removeEventListener('click', note);
  }, [isDrawn, address]);
}
