// Lays the impact graph out from the top down: a row for each depth, a column for each loose end.
// Above a node stand the reasons for it, and its edges run through them.
import type { Impact, ImpactEdge, ImpactNode } from '../../kept/recovery-types';
import { flexibilityNames } from '../../recovery/wording';
import { length } from '../../text/quantities';
import { clockNear } from '../../text/times';
import { joined } from '../../text/words';
import { type Type, wrapText } from './wrap-text';

const NARROWEST_COLUMN = 160;
const WIDEST_BOX = 380;
const GAP = 8;
const PADDING = 10;
const FAN = 26;
const ARROW = 20;
const LEADING = 1.35;

const types = {
  title: { size: 15, weight: 600 },
  detail: { size: 13, weight: 400 },
  late: { size: 13, weight: 600 },
  why: { size: 13, weight: 400 },
  source: { size: 12, weight: 400 },
} satisfies Record<string, Type>;

type Paragraph = [role: keyof typeof types, text: string];

export interface Box {
  centre: number;
  top: number;
  width: number;
  height: number;
  /** Each `y` is a line's middle, measured from the top of the box. */
  lines: (Type & { role: string; text: string; y: number })[];
}

interface Placed {
  node: ImpactNode;
  box: Box;
  reasons: Box;
  /** SVG paths: one from each cause to the reasons, then the arrow from those to the node. */
  edges: string[];
  arrow?: string;
}

export function detailOf(
  { start_at: start, flexibility, people }: ImpactNode,
  date: string,
): string {
  return joined(
    start && clockNear(start, date),
    flexibility && flexibilityNames[flexibility],
    people.join(', '),
  );
}

export function latenessOf({ kind, late_minutes: minutes }: ImpactNode): string {
  if (kind === 'disruption' || minutes === 0) return '';
  return minutes === undefined ? 'Missed' : `${length(minutes)} late`;
}

function boxOf(paragraphs: Paragraph[], centre: number, width: number, padding: number): Box {
  let height = padding;
  const lines = paragraphs.flatMap(([role, paragraph]) =>
    wrapText(paragraph, types[role], width - 2 * padding).map((text) => {
      const lineHeight = types[role].size * LEADING;
      height += lineHeight;
      return { ...types[role], role, text, y: height - lineHeight / 2 };
    }),
  );
  return { centre, top: 0, width, height: height + padding, lines };
}

/** Each node spans the columns of all that follows from it, and stands under its deepest cause. */
function spansOf({ nodes, edges }: Impact) {
  const parentOf = (node: ImpactNode) =>
    nodes
      .filter(({ depth }) => depth < node.depth)
      .filter(({ id }) => edges.some(({ from, to }) => from === id && to === node.id))
      .sort((one, other) => other.depth - one.depth)[0];
  const parents = new Map(nodes.map((node) => [node, parentOf(node)]));
  const spans: { node: ImpactNode; first: number; columns: number }[] = [];
  let columns = 0;
  function visit(node: ImpactNode) {
    const first = columns;
    nodes.filter((other) => parents.get(other) === node).forEach(visit);
    if (columns === first) columns++;
    spans.push({ node, first, columns: columns - first });
  }
  nodes.filter((node) => !parents.get(node)).forEach(visit);
  return { spans, columns };
}

function curve(from: Box, to: Box, rowTop: number): string {
  const start = [from.centre, from.top + from.height];
  const bend = rowTop + FAN / 2;
  const points = [from.centre, bend, to.centre, bend, to.centre, rowTop + FAN];
  return `M${start.join(' ')}V${String(rowTop)}C${points.join(' ')}V${String(to.top)}`;
}

const reasonsIn = (edges: ImpactEdge[]) =>
  edges.flatMap(({ why, source }): Paragraph[] => [
    ['why', why],
    ['source', `Source: ${source}`],
  ]);

export function layOut(impact: Impact, date: string, available: number) {
  const { spans, columns } = spansOf(impact);
  const column = Math.max(available / columns, NARROWEST_COLUMN);
  const causesOf = (node: ImpactNode) => impact.edges.filter(({ to }) => to === node.id);

  const placed = spans.map(({ node, first, columns: spanned }): Placed => {
    const centre = (first + spanned / 2) * column;
    const width = Math.min(spanned * column - GAP, WIDEST_BOX);
    const words: Paragraph[] = [
      ['title', node.title],
      ['detail', detailOf(node, date)],
      ['late', latenessOf(node)],
    ];
    return {
      node,
      box: boxOf(words, centre, width, PADDING),
      reasons: boxOf(reasonsIn(causesOf(node)), centre, width, GAP / 2),
      edges: [],
    };
  });

  let rowTop = 0;
  for (const depth of [...new Set(impact.nodes.map((node) => node.depth))].sort((a, b) => a - b)) {
    const row = placed.filter(({ node }) => node.depth === depth);
    const band = Math.max(...row.map(({ reasons }) => reasons.height));
    const boxTop = rowTop === 0 ? GAP / 2 : rowTop + FAN + band + ARROW;
    for (const one of row) {
      one.box.top = boxTop;
      one.reasons.top = boxTop - ARROW - one.reasons.height;
      one.edges = causesOf(one.node).flatMap(({ from }) =>
        placed
          .filter(({ node }) => node.id === from)
          .map(({ box }) => curve(box, one.reasons, rowTop)),
      );
      if (one.edges.length > 0)
        one.arrow = `M${[one.box.centre, boxTop - ARROW].join(' ')}V${String(boxTop - 2)}m-5-6 5 6 5-6`;
    }
    rowTop = boxTop + Math.max(...row.map(({ box }) => box.height));
  }
  return { placed, width: column * columns, height: rowTop + GAP / 2 };
}
