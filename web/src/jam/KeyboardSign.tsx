import './KeyboardSign.css';
import { Button } from '../components/Button';
import { Failure } from '../components/Notice';
import { connectionState } from '../kept/connection';
import { role } from '../kept/household';
import { useRequest } from '../kept/use-request';
import { jamAddress, library, stopListening } from './library';
import type { Listening } from './types';

/** Heads every page while Kept listens. It may be there for years, so it floats over nothing. */
export function KeyboardSign() {
  const listening = library.data.value?.listening;
  // A failure to stop is forgotten once it is worth trying again.
  return listening?.on ? <Sign key={connectionState.value === 'connected'} {...listening} /> : null;
}

function Sign({ problem, jam_id: sitting }: Listening) {
  const request = useRequest();
  const mayOpenJams = role.value === 'adult' || role.value === 'child';
  const away = connectionState.value === 'unreachable';
  const verb = problem ? "can't listen" : `${away ? 'was' : 'is'} listening`;
  const words = `Kept ${verb} to the keyboard`;
  return (
    <section class="keyboard-sign" aria-label="Always listening">
      <p class="small soft">
        <span class={problem || away ? 'keyboard-light keyboard-light-out' : 'keyboard-light'} />
        {mayOpenJams ? (
          <a href={sitting && !problem ? jamAddress(sitting) : '#/jam'}>{words}</a>
        ) : (
          words
        )}
        <Button
          small
          look="quiet"
          label="Stop listening to the keyboard"
          busy={request.busy}
          onClick={() => request.send(stopListening)}
        >
          Stop
        </Button>
      </p>
      <Failure text={request.failure} />
    </section>
  );
}
