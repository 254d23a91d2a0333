// Puts a refusal beside the field that it is about. One that no field takes stays in
// `request.failure`, for the form to show by its button.
import './Refusal.css';
import { type ComponentChildren, createContext } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import type { Request } from '../kept/use-request';

const Current = createContext<Request | undefined>(undefined);

/** The fields inside are the arguments of this request. */
export function Refusals({ of, children }: { of?: Request; children: ComponentChildren }) {
  return <Current.Provider value={of}>{children}</Current.Provider>;
}

/** A field gives as much of its place as tells it apart: `address` is at `contacts[1].address`. */
export function isAt(refused: string | undefined, place: string): boolean {
  const path = `.${refused ?? ''}.`;
  return path.includes(`.${place}.`) || path.includes(`.${place}[`);
}

/** The request, while it stands refused at `place`. */
export function useRefused(place: string | undefined): Request | undefined {
  const request = useContext(Current);
  return place !== undefined && isAt(request?.refusal?.place, place) ? request : undefined;
}

interface Props {
  place?: string;
  id?: string;
  /** Names the field, where the refusal can't stand right under it. */
  about?: string;
}

export function RefusalAt({ place, id, about }: Props) {
  const request = useRefused(place);
  const element = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    element.current?.closest('details')?.setAttribute('open', '');
    element.current?.scrollIntoView({ block: 'center' });
    return request?.claim();
  }, [request?.refusal]);

  if (!request) return null;
  return (
    <p ref={element} id={id} class="refusal" role="alert">
      {about && `${about}: `}
      {request.refusal?.words}
    </p>
  );
}
