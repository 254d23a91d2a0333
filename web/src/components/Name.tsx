import { visible } from '../text/words';

/** A name that someone else chose. It can't reorder or break the words around it. */
export function Name({ text }: { text: string }) {
  return <bdi>{visible(text)}</bdi>;
}
