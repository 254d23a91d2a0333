import './Setup.css';
import { Button } from '../../components/Button';
import { Icon } from '../../components/Icon';
import { Failure } from '../../components/Notice';
import { Page } from '../../components/Page';
import { waitingCount } from '../../kept/household';
import { enterDemo } from '../../kept/sign-in';
import type { Summary } from '../../kept/today-types';
import { useRequest } from '../../kept/use-request';
import { RecoverOffer } from '../recover/RecoverOffer';
import { finishSetup, isUnfinished } from './steps';

/** Nothing is set up and nothing has happened, so there is no day to show yet. */
export const isUntouched = (summary: Summary) =>
  isUnfinished(summary) &&
  !Object.values(summary.setup).includes(true) &&
  summary.attention.length + waitingCount.value === 0;

export function Welcome() {
  const entering = useRequest();
  const skipping = useRequest();
  return (
    <Page
      title="Welcome to Kept"
      lead="It finds the gaps in your week, gets you out of the door, sorts out a late day, catches the tune you walked past and backs up your photos. It asks first, and checks afterwards."
    >
      <div class="welcome">
        <section class="card padded">
          <Icon name="home" />
          <h2>Your own household</h2>
          <p class="soft">About ten minutes, with no account or key. Every step can be skipped.</p>
          <a class="button button-primary" href="#/setup">
            Set up my household
          </a>
        </section>
        <section class="card padded">
          <Icon name="play" />
          <h2>A look around first</h2>
          <p class="soft">A simulated family, kept apart from yours. Nothing real is touched.</p>
          <Button busy={entering.busy} onClick={() => entering.send(enterDemo)}>
            Try the demo
          </Button>
        </section>
      </div>
      <Failure text={entering.failure ?? skipping.failure} />
      <div>
        <Button small look="quiet" busy={skipping.busy} onClick={() => skipping.send(finishSetup)}>
          Skip both
        </Button>
      </div>
      <RecoverOffer />
    </Page>
  );
}
