import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** What took the place of a tapped button. The eye and the keyboard are both brought to it. */
export function Revealed({ children }: { children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    element.current?.focus({ preventScroll: true });
    element.current?.scrollIntoView();
  }, []);
  return (
    <div ref={element} tabIndex={-1}>
      {children}
    </div>
  );
}
