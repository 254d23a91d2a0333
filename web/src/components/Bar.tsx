import './Bar.css';

/** How far along, or how full. Without a fraction it only shows that work is going on. */
export function Bar({ label, fraction }: { label: string; fraction?: number }) {
  const percent =
    fraction === undefined ? undefined : Math.round(Math.min(Math.max(fraction, 0), 1) * 100);
  return (
    <div class="bar" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={percent === undefined ? undefined : { width: `${String(percent)}%` }} />
    </div>
  );
}
