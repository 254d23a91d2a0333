import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { Empty, Page, Pending } from '../../components/Page';
import { useTaps } from '../../components/use-taps';
import { can } from '../../kept/household';
import { useLive } from '../../kept/live';
import { today } from '../../kept/today';
import { call } from '../../kept/tools';
import type { Backup } from '../../kept/types';
import { usePolling } from '../../kept/use-polling';
import { useReturnToPlace } from '../../shell/use-return-to-place';
import { RecoverOffer } from '../recover/RecoverOffer';
import { Schedules } from '../today/Schedules';
import { isTroubled, sourcesAmong } from './choices';
import { FolderBackups } from './FolderBackups';
import { JustRestored } from './JustRestored';
import { OffSite } from './off-site/OffSite';
import { PhraseSection } from './off-site/PhraseSection';
import { useOffSite } from './off-site/use-off-site';
import { findAllDuplicates } from './tasks';
import { UnderWay } from './UnderWay';

export function Overview() {
  const live = useLive(['receipts', 'household'], () => call('get_backups', {}));
  usePolling(live.reload);
  const backups = live.data.value?.backups;
  return (
    <Page title="Backups" lead="Where each folder's copies are, and when they were last good.">
      {backups ? <Standing backups={backups} /> : <Pending live={live} />}
      {backups && <Failure text={live.refusal.value} />}
    </Page>
  );
}

function Standing({ backups }: { backups: Backup[] }) {
  const offSite = useOffSite();
  const { tap, failure } = useTaps();
  const sources = sourcesAmong(backups);
  const known = offSite.data.value;
  const places = known?.places ?? [];
  useReturnToPlace(known !== undefined);
  // Drawn together, so that no button moves from under a finger.
  if (!known && !offSite.refusal.value) return <Pending live={offSite} />;

  const isPhraseDue = known?.hasPhrase === false && backups.length > 0;
  const phraseLeads = isPhraseDue && !backups.some(isTroubled);
  const phrase = can('admin') && known && (
    <PhraseSection
      isMade={known.hasPhrase}
      isAwaited={known.awaitsPhrase}
      isDue={isPhraseDue}
      onMade={offSite.reload}
    />
  );
  return (
    <div class="stack-loose">
      <JustRestored />
      <UnderWay />
      {phraseLeads && phrase}
      {sources.map((source) => (
        <FolderBackups
          key={source.path}
          source={source}
          backups={backups.filter(({ source_dir }) => source_dir === source.path)}
          places={places}
        />
      ))}
      {sources.length > 1 && (
        <div class="stack-tight">
          <div>
            <Button icon="copy" {...tap('duplicates', findAllDuplicates)}>
              Find duplicates across all folders
            </Button>
          </div>
          <Failure text={failure} />
        </div>
      )}
      {sources.length === 0 && (
        <Empty icon="disk" title="Nothing is backed up yet">
          <p>Choose a folder to look after and a disk for the copies. It takes three steps.</p>
          <a class="button button-primary" href="#/setup/backup">
            Make a first backup
          </a>
        </Empty>
      )}
      {backups.length === 0 && <RecoverOffer />}
      <Schedules schedules={today.data.value?.schedules ?? []} />
      {!phraseLeads && phrase}
      {!known && <Pending live={offSite} />}
      {can('admin') && known && <OffSite {...known} sources={sources} onChange={offSite.reload} />}
    </div>
  );
}
