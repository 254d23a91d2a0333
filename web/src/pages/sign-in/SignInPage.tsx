import './SignInPage.css';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Brand } from '../../components/Brand';
import { Button } from '../../components/Button';
import { Copyable } from '../../components/Copyable';
import { TextField } from '../../components/Fields';
import { Failure, Notice } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { connectionState } from '../../kept/connection';
import { household } from '../../kept/household';
import { linkProblem, secretIn, signIn } from '../../kept/sign-in';
import { useRequest } from '../../kept/use-request';
import { route } from '../../shell/router';
import { ThemeToggle } from '../../shell/ThemeToggle';

export function SignInPage() {
  return (
    <Doorstep title="Sign in">
      <div class="stack-tight">
        <h1>Sign in with a link</h1>
        <p class="soft">
          {route.value.page === 'review' && route.value.item
            ? 'Something is waiting for your decision. Sign in to go straight to it.'
            : "There's no password. A link signs in one browser, once, within an hour."}
        </p>
      </div>
      <LinkTrouble />
      <div class="stack-tight small">
        <p>
          <strong>To get a link,</strong> run this on the computer that runs Kept, or ask an adult
          who is signed in to make you one under Access.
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
      <h1>Can't reach Kept</h1>
      <p class="soft" role="status">
        Check that the computer it runs on is switched on, and that you're on the same network. This
        page keeps trying.
      </p>
    </Doorstep>
  );
}

function Doorstep({ title, children }: { title: string; children: ComponentChildren }) {
  useEffect(() => {
    document.title = `${title} · Kept`;
  }, [title]);
  return (
    <main class="doorstep">
      <div class="doorstep-top">
        <Brand />
        <ThemeToggle />
      </div>
      <div class="doorstep-card card">{children}</div>
      <p class="small soft">Chores done at home, with a receipt anyone can check.</p>
    </main>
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
      <p>Kept didn't answer, so you're not signed in yet.</p>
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

function PasteLink() {
  const [link, setLink] = useState('');
  const request = useRequest();
  async function submit() {
    const secret = secretIn(link);
    if (!secret)
      throw new Error(
        "That isn't a sign-in link. Paste the whole of it, including the part after #.",
      );
    await signIn(secret);
  }
  return (
    <form
      class="stack-tight"
      onSubmit={(event) => {
        event.preventDefault();
        request.send(submit);
      }}
    >
      <div class="field-with-button">
        <TextField label="Have one? Paste it here" required value={link} onChange={setLink} />
        <Button look="primary" busy={request.busy}>
          Sign in
        </Button>
      </div>
      <Failure text={request.failure} />
    </form>
  );
}
