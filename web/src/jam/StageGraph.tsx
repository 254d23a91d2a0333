import './StageGraph.css';
import { Icon } from '../components/Icon';
import { capitalised } from '../text/words';
import type { Graph, GraphNode } from './types';
import { curves, stageName, timecode } from './wording';

interface Props {
  graph: Graph;
  /** Plays from a node. Without it, the nodes are not buttons. */
  hear?: (from: number) => void;
}

/** An idea as nodes in a row, each with what was measured there and what led on. */
export function StageGraph({ graph, hear }: Props) {
  return (
    <ol class="stages" aria-label="How it went">
      {graph.nodes.map((node) => {
        const heading = (
          <>
            <span class="stage-dot">{hear && <Icon name="play" />}</span>
            <strong>{stageName(node)}</strong> <span class="soft">{timecode(node.at)}</span>
          </>
        );
        const edge = graph.edges.find(({ from }) => from === node.id);
        return (
          <li key={node.id} class={`stage stage-${node.id}`}>
            {hear ? (
              <button
                type="button"
                class="stage-node"
                aria-label={`Hear from ${stageName(node)}, ${timecode(node.at)}`}
                onClick={() => hear(node.at)}
              >
                {heading}
              </button>
            ) : (
              <p class="stage-node">{heading}</p>
            )}
            <Measures node={node} />
            {edge && <p class="stage-edge soft">{capitalised(edge.why)}</p>}
          </li>
        );
      })}
    </ol>
  );
}

function Measures({ node }: { node: GraphNode }) {
  return (
    <dl class="stage-measures">
      {curves.map(({ curve, name }) => {
        const share = `${String(Math.round(node[curve] * 100))}%`;
        return (
          <div key={curve} class={`curve-${curve}`}>
            <dt class="soft">{name}</dt>
            <dd title={share}>
              <span style={{ width: share }} />
              <span class="unseen">{share}</span>
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
