import { Bar } from '../../components/Bar';
import { Doorstep } from '../../components/Doorstep';

export function RestartingPage() {
  return (
    <Doorstep title="Starting again">
      <h1>Kept is starting again</h1>
      <Bar label="Starting" />
      <p class="soft" role="status">
        It will have your household in a moment. Keep this page open, and it signs you in.
      </p>
      <p class="small soft">If a minute goes by, check that Kept is running on its computer.</p>
    </Doorstep>
  );
}
