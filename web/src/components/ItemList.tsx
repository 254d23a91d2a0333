import type { ComponentChildren, ComponentProps } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './Button';
import { ItemDialog } from './ItemDialog';
import { Section } from './Page';
import { RemoveButton } from './RemoveButton';
import { Row, Rows } from './Rows';
import type { Draft } from './use-draft';

interface Props<Item extends object> {
  title: string;
  lead?: string;
  /** What one is called: "place". */
  noun: string;
  empty: string;
  items: Item[];
  blank: Partial<Item>;
  row: (item: Item) => ComponentProps<typeof Row>;
  fields: (draft: Draft<Item>) => ComponentChildren;
  /** Takes the whole list. Without it the list can only be read. */
  save?: (items: Item[]) => Promise<unknown>;
  children?: ComponentChildren;
}

/** A section whose items are added, edited and removed one at a time. */
export function ItemList<Item extends object>(props: Props<Item>) {
  const { title, lead, noun, empty, items, blank, row, fields, save, children } = props;
  const [editing, setEditing] = useState<{ item?: Item }>();
  const edited = editing?.item;

  // The list may have been changed on another screen meanwhile, so places in it prove nothing.
  function withSaved(item: Item): Item[] {
    const index = items.findIndex((other) => JSON.stringify(other) === JSON.stringify(edited));
    return index < 0 ? [...items, item] : items.with(index, item);
  }

  return (
    <Section
      title={title}
      lead={lead}
      action={
        save && (
          <Button small icon="plus" label={`Add a ${noun}`} onClick={() => setEditing({})}>
            Add
          </Button>
        )
      }
    >
      <Rows empty={empty}>
        {items.map((item, index) => {
          const shown = row(item);
          return (
            <Row key={`${String(index)} ${shown.title}`} {...shown}>
              {shown.children}
              {save && (
                <>
                  <Button
                    small
                    look="quiet"
                    label={`Edit ${shown.title}`}
                    onClick={() => setEditing({ item })}
                  >
                    Edit
                  </Button>
                  <RemoveButton
                    verb="Remove"
                    subject={shown.title}
                    remove={() => save(items.filter((other) => other !== item))}
                  >
                    Kept stops using this {noun}. Receipts that name it stay.
                  </RemoveButton>
                </>
              )}
            </Row>
          );
        })}
      </Rows>
      {children}
      {editing && save && (
        <ItemDialog
          title={edited ? `Edit ${row(edited).title}` : `Add a ${noun}`}
          initial={edited ?? blank}
          fields={fields}
          save={(item) => save(withSaved(item))}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Section>
  );
}
