import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Rows } from '../../components/Rows';

const MORE = 50;

interface Props<Item> {
  items: Item[];
  /** How many are shown before anyone asks for more. */
  first: number;
  /** What they are, in the plural. */
  noun: string;
  empty?: string;
  children: (item: Item) => ComponentChildren;
}

/** A list that grows for years, of which only the start is drawn. */
export function SomeRows<Item>({ items, first, noun, empty, children }: Props<Item>) {
  const [shown, setShown] = useState(first);
  return (
    <>
      <Rows empty={empty}>{items.slice(0, shown).map(children)}</Rows>
      {items.length > shown && (
        <p class="cluster small soft">
          <Button small onClick={() => setShown(shown + MORE)}>
            Show more {noun}
          </Button>
          {shown.toLocaleString()} of {items.length.toLocaleString()}
        </p>
      )}
    </>
  );
}
