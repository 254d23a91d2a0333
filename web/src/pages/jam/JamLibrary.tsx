import { Button } from '../../components/Button';
import { Icon } from '../../components/Icon';
import { Name } from '../../components/Name';
import { Failure, Notice } from '../../components/Notice';
import { Page, Pending, Section } from '../../components/Page';
import { jamAddress, library } from '../../jam/library';
import type { Fixture, Jam, Library } from '../../jam/types';
import { can, isDemo } from '../../kept/household';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { AlwaysOn } from './AlwaysOn';
import { Deleted } from './Deleted';
import { AboutToExpire } from './Expiry';
import { FindTakes, searchInAddress } from './FindTakes';
import { aboutJam, JamTags } from './JamTags';
import { NewJam } from './NewJam';
import { mayRecord } from './permissions';
import { Recurring } from './Recurring';
import { Results } from './Results';
import { SomeRows } from './SomeRows';
import { Storage } from './Storage';

export function JamLibrary() {
  const shelf = library.data.value;
  return (
    <Page
      title="Jam"
      lead="Play, then ask what you walked past: the few seconds where you found something new and let it go."
    >
      <Deleted />
      {!shelf ? (
        <Pending live={library} />
      ) : (
        <>
          <AboutToExpire jams={shelf.jams} />
          {mayRecord() ? (
            <NewJam />
          ) : (
            <Notice tone="quiet">This screen can play jams, but can't record them.</Notice>
          )}
          {!isDemo.value && <AlwaysOn listening={shelf.listening} />}
          {shelf.jams.length > 1 && <Recurring />}
          <YourJams jams={shelf.jams} />
          {mayRecord() && <DemoJams fixtures={shelf.fixtures} />}
          {can('admin') && !isDemo.value && <Storage days={shelf.retention_days} />}
        </>
      )}
    </Page>
  );
}

function YourJams({ jams }: Pick<Library, 'jams'>) {
  const search = searchInAddress();
  return (
    <Section title="Your jams">
      {(jams.length > 0 || search) && <FindTakes />}
      {search ? (
        <Results key={JSON.stringify(search)} search={search} empty="No take fits all of that." />
      ) : (
        <SomeRows items={jams} first={10} noun="jams" empty="No jams yet.">
          {(jam) => <JamRow key={jam.jam_id} jam={jam} />}
        </SomeRows>
      )}
    </Section>
  );
}

function JamRow({ jam }: { jam: Jam }) {
  return (
    <li>
      <a class="row jam-row" href={jamAddress(jam.jam_id)}>
        <div class="row-subject">
          <span class="row-icon">
            <Icon name={jam.kind === 'midi' ? 'piano' : 'music'} />
          </span>
          <div>
            <div class="row-title">
              <strong>
                <Name text={jam.name} />
              </strong>
              <JamTags jam={jam} />
            </div>
            <div class="small soft">{aboutJam(jam, jam.state !== 'recording')}</div>
          </div>
        </div>
        <Icon name="forward" />
      </a>
    </li>
  );
}

function DemoJams({ fixtures }: Pick<Library, 'fixtures'>) {
  const request = useRequest();
  const open = (fixture: Fixture) =>
    request.send(async () => {
      const jam = await call('start_session', { consent: true, fixture });
      location.hash = jamAddress(jam.jam_id);
    });
  return (
    <Section
      title="Try a demo jam"
      lead="Nobody played these: Kept synthesises them, then scores them like any other."
    >
      <div class="cluster">
        {fixtures.map(({ fixture, title }) => (
          <Button
            key={fixture}
            icon="music"
            unavailable={request.busy}
            onClick={() => open(fixture)}
          >
            {title}
          </Button>
        ))}
      </div>
      <Failure text={request.failure} />
    </Section>
  );
}
