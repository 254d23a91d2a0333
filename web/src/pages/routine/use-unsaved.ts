import { useState } from 'preact/hooks';
import { isDemo } from '../../kept/household';
import { recall, remember } from '../../kept/storage';
import type { Form } from './form';

function parse(stored: string | undefined): Form | undefined {
  try {
    const form = JSON.parse(stored ?? '') as Form;
    const lists = [form.days, form.people, form.things, form.tasks, form.blocks];
    return lists.every(Array.isArray) ? form : undefined;
  } catch {
    return undefined;
  }
}

/** The routine being edited. It outlasts a reload or a look at another page. */
export function useUnsaved(): [Form | undefined, (form: Form | undefined) => void] {
  const key = isDemo.value ? 'demo-routine' : 'routine';
  const [form, setForm] = useState(() => parse(recall(key)));
  return [
    form,
    (changed) => {
      remember(key, changed && JSON.stringify(changed));
      setForm(changed);
    },
  ];
}
