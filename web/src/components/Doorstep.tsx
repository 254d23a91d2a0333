import './Doorstep.css';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { ThemeToggle } from '../shell/ThemeToggle';
import { Brand } from './Brand';

/** A page with one card and no navigation. */
export function Doorstep({ title, children }: { title: string; children: ComponentChildren }) {
  useEffect(() => {
    document.title = `${title} · Kept`;
  }, [title]);
  return (
    <main class="doorstep">
      <div class="doorstep-top">
        <Brand />
        <ThemeToggle />
      </div>
      <div class="doorstep-card card">{children}</div>
      <p class="small soft">Done at home, with a receipt anyone can check.</p>
    </main>
  );
}
