import { Page } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { jamWithId } from '../../jam/library';
import { spanText } from '../../jam/wording';
import { route } from '../../shell/router';
import { stretchAddress, stretchInAddress } from './addresses';
import { HearButton } from './HearButton';
import { JamLibrary } from './JamLibrary';
import { Results } from './Results';

export function MoreLikeThis() {
  const jamId = route.value.query.get('jam');
  const stretch = stretchInAddress();
  if (!jamId || !stretch) return <JamLibrary />;
  const name = jamWithId(jamId)?.name ?? 'This jam';
  return (
    <Page
      title="More like this"
      lead="The same tune in any key and at any tempo, the closest first."
      back={{ href: stretchAddress({ jam_id: jamId, ...stretch }), label: 'Back to the jam' }}
    >
      <Rows>
        {[
          <Row key="original" icon="piano" title={name} detail={spanText(stretch)}>
            <HearButton jamId={jamId} span={stretch} of="the original" />
          </Row>,
        ]}
      </Rows>
      <section class="section" aria-label="Like it">
        <Results
          key={`${jamId} ${stretch.id}`}
          search={{ find: 'similar', jam_id: jamId, near_miss_id: stretch.id }}
          empty="Kept hasn't heard you play this anywhere else."
        />
      </section>
    </Page>
  );
}
