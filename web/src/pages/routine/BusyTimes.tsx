import { Button, IconButton } from '../../components/Button';
import { SelectField, TextField } from '../../components/Fields';
import { Section } from '../../components/Page';
import { RefusalAt } from '../../components/Refusal';
import { later } from '../../departure/clock';
import type { Block } from '../../kept/departure-types';
import { withItem, withoutItem } from './edits';
import { type FormProps, optionsOf } from './form';

export function BusyTimes({ form, onChange }: FormProps) {
  const options = optionsOf([...form.people, ...form.things]);
  const setBlocks = (blocks: Block[]) => onChange({ ...form, blocks });
  const fresh = { resource: options[0]?.value ?? '', from: form.start, to: later(form.start, 10) };
  return (
    <Section title="Regular busy times" lead="Such as a call that's always at half past seven.">
      {form.blocks.map((block, index) => {
        const set = (change: Partial<Block>) => setBlocks(withItem(form.blocks, index, change));
        return (
          <div key={index} class="editor-block card padded">
            <div class="editor-line">
              <SelectField
                label="Who or what"
                options={options}
                value={block.resource}
                onChange={(resource) => set({ resource })}
              />
              <IconButton
                icon="cross"
                label="Remove this busy time"
                onClick={() => setBlocks(withoutItem(form.blocks, index))}
              />
            </div>
            <div class="field-pair">
              <TextField
                label="From"
                type="time"
                value={block.from ?? form.start}
                onChange={(from) => set({ from })}
              />
              <TextField
                label="Until"
                type="time"
                value={block.to}
                onChange={(to) => set({ to })}
              />
            </div>
            <RefusalAt place={`routine.blocks[${String(index)}]`} />
          </div>
        );
      })}

      <div>
        <Button small icon="plus" onClick={() => setBlocks([...form.blocks, fresh])}>
          Add a busy time
        </Button>
      </div>
    </Section>
  );
}
