import { Empty } from '../components/Page';
import { role } from '../kept/household';

export function NoMorning() {
  if (role.value !== 'adult') {
    return (
      <Empty icon="sunrise" title="No morning yet">
        <p>Once a grown-up has set one up, this shows who does what next.</p>
      </Empty>
    );
  }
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
