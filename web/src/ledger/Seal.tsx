import './Seal.css';
import { Icon } from '../components/Icon';
import type { Standing } from './wording';

const SCALLOPS = 12;

const edge = Array.from({ length: SCALLOPS + 1 }, (_, index) => {
  const angle = (2 * Math.PI * index) / SCALLOPS;
  const point = [Math.cos(angle), Math.sin(angle)]
    .map((unit) => (24 + 20.5 * unit).toFixed(2))
    .join(' ');
  return index === 0 ? `M${point}` : `A6.4 6.4 0 0 1 ${point}`;
}).join('');

/** A verdict at a glance. Only a proven one is stamped solid. */
export function Seal({ standing }: { standing: Standing }) {
  return (
    <span class={`seal tone-${standing.tone}`}>
      <svg class="seal-edge" viewBox="0 0 48 48" aria-hidden="true">
        <path d={edge} />
      </svg>
      <Icon name={standing.icon} />
    </span>
  );
}
