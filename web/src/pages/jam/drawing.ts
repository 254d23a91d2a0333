// SVG paths for a stretch of a jam, in a box WIDTH wide and HEIGHT high that is then stretched.
import type { DrawnNote, Span } from '../../jam/types';

export const WIDTH = 1000;
export const HEIGHT = 100;

const FEWEST_KEYS = 24;
const TICK_STEPS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200];
const MOST_TICKS = 7;

export const fractionAt = ({ from, to }: Span, seconds: number) =>
  (seconds - from) / Math.max(to - from, 0.001);

const xAt = (span: Span, seconds: number) => (fractionAt(span, seconds) * WIDTH).toFixed(1);

/** The points in view, and one more on each side so that the line reaches the edges. */
function pointsIn(span: Span, values: number[], step: number) {
  const first = Math.max(0, Math.floor(span.from / step) - 1);
  return values
    .slice(first, Math.ceil(span.to / step) + 2)
    .map((value, index) => ({ x: xAt(span, (first + index + 0.5) * step), value }));
}

export function curvePath(span: Span, values: number[], step: number): string {
  const points = pointsIn(span, values, step);
  const line = points.map(({ x, value }) => `L${x} ${(HEIGHT * (0.98 - 0.94 * value)).toFixed(1)}`);
  // The closing edges lie outside the box, so only the top of the shape shows a stroke.
  const below = String(HEIGHT * 2);
  return points[0] ? `M${points[0].x} ${below}${line.join('')}V${below}` : '';
}

export function waveformPath(span: Span, levels: number[], step: number): string {
  const points = pointsIn(span, levels, step);
  const loudest = Math.max(...levels, 0.05);
  const edge = (side: number) =>
    points.map(({ x, value }) => {
      const reach = 0.01 + (0.84 * value) / loudest;
      return `${x} ${((HEIGHT / 2) * (1 + side * reach)).toFixed(1)}`;
    });
  return points.length > 0 ? `M${[...edge(-1), ...edge(1).reverse()].join('L')}Z` : '';
}

export function pianoRollPath(span: Span, notes: DrawnNote[]): string {
  const shown = notes.filter(([start, end]) => end > span.from && start < span.to);
  const highest = shown.reduce((most, [, , pitch]) => Math.max(most, pitch), 0);
  const lowest = shown.reduce((least, [, , pitch]) => Math.min(least, pitch), highest);
  const keys = Math.max(highest - lowest + 4, FEWEST_KEYS);
  const top = (highest + lowest + keys) / 2;
  const thickness = (HEIGHT / keys).toFixed(2);
  return shown
    .map(([start, end, pitch]) => {
      const y = (((top - pitch - 0.5) * HEIGHT) / keys).toFixed(1);
      const length = Math.max(fractionAt(span, span.from + end - start) * WIDTH, 0.6).toFixed(1);
      return `M${xAt(span, start)} ${y}h${length}v${thickness}h-${length}Z`;
    })
    .join('');
}

/** Round times to label, leaving room for the last label before the edge. */
export function ticksIn(span: Span): number[] {
  const length = span.to - span.from;
  const step = TICK_STEPS_S.find((seconds) => length / seconds <= MOST_TICKS) ?? length;
  const first = Math.ceil(span.from / step);
  return Array.from({ length: MOST_TICKS + 1 }, (_, index) => (first + index) * step).filter(
    (seconds) => fractionAt(span, seconds) < 0.9,
  );
}
