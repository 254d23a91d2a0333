import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Copyable } from '../../components/Copyable';
import { Doorstep } from '../../components/Doorstep';
import { TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure, Notice } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { connectionState } from '../../kept/connection';
import { household } from '../../kept/household';
import { linkProblem, secretIn, signIn } from '../../kept/sign-in';
import { useRequest } from '../../kept/use-request';
import { outOfReach } from '../../shell/Connection';
import { route } from '../../shell/router';

const BARE_SECRET = /^[0-9a-f]{32,}$/;

const reasons: Partial<Record<string, string>> = {
  review: 'Something is waiting for your decision. Sign in to go straight to it.',
  link: "An assistant asks to be linked. Paste a sign-in link below, and you'll see what it wants.",
};

export function SignInPage() {
  return (
    <Doorstep title="Sign in">
      <div class="stack-tight">
        <h1>Sign in with a link</h1>
        <p class="soft">
          {(route.value.item && reasons[route.value.page]) ??
            "There's no password. A link signs in one browser, once, within an hour."}
        </p>
      </div>
      <LinkTrouble />
      <div class="stack-tight small">
        <p>
          <strong>To get a link,</strong> run this on the computer that runs Kept, or ask an adult
          who is signed in for a QR code, under Settings, then Access.
        </p>
        <Copyable what="Command for a new link" text="kept link" />
      </div>
      <PasteLink />
    </Doorstep>
  );
}

/** Shown until the first answer from Kept says who is signed in. */
export function WaitingPage() {
  if (connectionState.value !== 'unreachable') {
    return (
      <main class="doorstep">
        <Pending live={household} />
      </main>
    );
  }
  return (
    <Doorstep title="Not connected">
      <h1>{outOfReach()}</h1>
      <p class="soft" role="status">
        Check that the computer that runs Kept is switched on, and that you're on the same network.
        This page keeps trying.
      </p>
    </Doorstep>
  );
}

function LinkTrouble() {
  const request = useRequest();
  const problem = linkProblem.value;
  if (!problem) return null;
  if (problem.kind === 'refused')
    return <Failure text="That link has been used already, or has expired. Get a new one below." />;
  return (
    <Notice tone="bad" role="alert">
      <p>Kept is busy or didn't answer, so you're not signed in yet.</p>
      <div>
        <Button
          small
          busy={request.busy}
          onClick={() => request.send(() => signIn(problem.secret))}
        >
          Try the link again
        </Button>
      </div>
    </Notice>
  );
}

export function PasteLink() {
  const [link, setLink] = useState('');
  const request = useRequest();
  async function submit() {
    const secret = secretIn(link) ?? BARE_SECRET.exec(link.trim())?.[0];
    if (!secret)
      throw new Error(
        "That isn't a sign-in link. Paste the whole of it, including the part after #.",
      );
    await signIn(secret);
  }
  return (
    <Form class="stack-tight" onSubmit={() => request.send(submit)}>
      <div class="field-with-button">
        <TextField label="Have one? Paste it here" required value={link} onChange={setLink} />
        <Button look="primary" busy={request.busy}>
          Sign in
        </Button>
      </div>
      <Failure text={request.failure} />
    </Form>
  );
}
