import { Button } from '../../components/Button';
import { Doorstep } from '../../components/Doorstep';
import { Name } from '../../components/Name';
import { otherPersonsLink, signIn } from '../../kept/sign-in';
import { useRequest } from '../../kept/use-request';
import { visible } from '../../text/words';

/** Asks before a link puts someone else in the place of the person who is signed in. */
export function SwitchPage() {
  const request = useRequest();
  if (!otherPersonsLink.value) return null;
  const { secret, signed_in_as: current = '', link_for: other = '' } = otherPersonsLink.value;
  return (
    <Doorstep title="Switch person">
      <h1>
        This link is for <Name text={other} />
      </h1>
      <p class="soft">
        This browser is signed in as <Name text={current} />. If you switch, every tab becomes{' '}
        <Name text={other} />, and getting back takes a new link. If you stay, this link still works
        on their own device.
      </p>
      <div class="dialog-buttons">
        <Button busy={request.busy} onClick={() => request.send(() => signIn(secret, true))}>
          Switch to {visible(other)}
        </Button>
        <Button
          look="primary"
          unavailable={request.busy}
          onClick={() => (otherPersonsLink.value = undefined)}
        >
          Stay as {visible(current)}
        </Button>
      </div>
    </Doorstep>
  );
}
