import './Backups.css';
import { Empty, Page } from '../../components/Page';
import { isDemo } from '../../kept/household';
import { RESULT } from './addresses';
import { DayPage } from './browse/DayPage';
import { Overview } from './Overview';
import { ResultPage } from './ResultPage';

export function BackupsPage({ item }: { item?: string }) {
  if (isDemo.value) {
    return (
      <Page title="Backups">
        <Empty icon="disk" title="The demo has no backups">
          <p>The simulated household can't reach real files. Sign in to your own to make some.</p>
        </Empty>
      </Page>
    );
  }
  if (item === RESULT) return <ResultPage />;
  return Number(item) > 0 ? <DayPage backupId={Number(item)} /> : <Overview />;
}
