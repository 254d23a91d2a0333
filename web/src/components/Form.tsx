import type { ComponentChildren } from 'preact';

interface Props {
  class?: string;
  'aria-label'?: string;
  children: ComponentChildren;
  /** Called once the browser has checked the fields. No page loads. */
  onSubmit: () => void;
}

export function Form({ onSubmit, ...form }: Props) {
  return (
    <form
      {...form}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    />
  );
}
