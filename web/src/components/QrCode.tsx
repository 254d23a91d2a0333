import './QrCode.css';
import { generate } from 'lean-qr';
import { toSvgPath } from 'lean-qr/extras/svg';

// The blank border that scanners need, in squares.
const MARGIN = 4;

export function QrCode({ label, text }: { label: string; text: string }) {
  const code = generate(text);
  const side = code.size + 2 * MARGIN;
  return (
    <svg
      class="qr"
      role="img"
      aria-label={label}
      viewBox={[-MARGIN, -MARGIN, side, side].join(' ')}
    >
      <path d={toSvgPath(code)} />
    </svg>
  );
}
