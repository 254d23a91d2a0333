import './ImpactMap.css';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Disclosure } from '../../components/Disclosure';
import { Section } from '../../components/Page';
import type { Context, ImpactNode } from '../../kept/recovery-types';
import { joined } from '../../text/words';
import { type Box, detailOf, latenessOf, layOut } from './impact-layout';

function toneOf({ kind, flexibility }: ImpactNode): string {
  if (kind === 'disruption') return 'impact-cause';
  return flexibility === 'protected' ? 'tone-bad' : 'tone-caution';
}

type Props = Pick<Context, 'impact' | 'date'>;

export function ImpactMap({ impact, date }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [available, setAvailable] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setAvailable(frame.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (frame.current) observer.observe(frame.current);
    measure();
    return () => observer.disconnect();
  }, []);
  const { placed, width, height } = useMemo(
    () => layOut(impact, date, available),
    [impact, date, available],
  );
  const scrolls = width > available + 1;

  return (
    <Section title="Impact Map" lead="What leads to what, and how Kept knows.">
      <div class="impact card">
        <div class="impact-frame" ref={frame} tabIndex={scrolls ? 0 : undefined}>
          <svg
            role="img"
            aria-label="A graph of what the delay affects. The same follows in words."
            width={Math.floor(width)}
            height={height}
          >
            {placed.flatMap(({ edges }) =>
              edges.map((edge) => <path key={edge} class="impact-edge" d={edge} />),
            )}
            {placed.map(({ node, box, reasons, arrow }) => (
              <g key={node.id}>
                {arrow && <path class="impact-arrow" d={arrow} />}
                {arrow && <Words class="impact-reasons" box={reasons} />}
                <Words class={`impact-node ${toneOf(node)}`} box={box} />
              </g>
            ))}
          </svg>
        </div>
        {scrolls && <p class="small soft">Scroll sideways for the rest.</p>}
        <InWords impact={impact} date={date} />
      </div>
    </Section>
  );
}

function Words({ box, class: look }: { box: Box; class: string }) {
  const { centre, top, width, height, lines } = box;
  return (
    <g class={look}>
      <rect x={centre - width / 2} y={top} width={width} height={height} rx={12} />
      {lines.map(({ role, text, y, size, weight }) => (
        <text
          key={y}
          class={`impact-${role}`}
          x={centre}
          y={top + y}
          font-size={size}
          font-weight={weight}
        >
          {text}
        </text>
      ))}
    </g>
  );
}

function InWords({ impact: { nodes, edges }, date }: Props) {
  const nodeWith = (id: string) => nodes.find((node) => node.id === id);
  return (
    <Disclosure summary="The map in words">
      <ol class="stack-tight">
        {edges.map(({ from, to, why, source }) => {
          const affected = nodeWith(to);
          return (
            <li key={from + to + why}>
              <p>
                <strong>{nodeWith(from)?.title}</strong> affects <strong>{affected?.title}</strong>{' '}
                ({affected && joined(detailOf(affected, date), latenessOf(affected))})
              </p>
              <p class="soft">{joined(why, `Source: ${source}`)}</p>
            </li>
          );
        })}
      </ol>
    </Disclosure>
  );
}
