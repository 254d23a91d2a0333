import { Empty } from '../components/Page';

export function NoMorning() {
  return (
    <Empty icon="sunrise" title="Get everyone out of the door on time">
      <p>
        Tell Kept who does what in the morning. It works out the order, shares out the bathroom, and
        finds a way through when things slip.
      </p>
      <a class="button button-primary" href="#/routine">
        Set up your morning
      </a>
      <p class="small">Start from a ready-made one. It takes about five minutes.</p>
    </Empty>
  );
}
