import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import type { IconName } from '../../components/Icon';
import { LinkRow } from '../../components/LinkRow';
import { Failure, Notice, type Tone } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Rows } from '../../components/Rows';
import { can } from '../../kept/household';
import type { Attention as Item, NoticeKind } from '../../kept/today-types';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { addressOf } from '../../shell/router';

const looks: Record<Item['kind'], { eyebrow: string; icon: IconName; tone: Tone }> = {
  at_risk: { eyebrow: 'At risk', icon: 'alert', tone: 'bad' },
  approval: { eyebrow: 'To decide', icon: 'review', tone: 'caution' },
  failed: { eyebrow: "Didn't work", icon: 'cross', tone: 'bad' },
  overdue: { eyebrow: 'Overdue', icon: 'clock', tone: 'caution' },
  notice: { eyebrow: 'Good to know', icon: 'info', tone: 'quiet' },
};

export function Attention({ items, stale }: { items: Item[]; stale: boolean }) {
  const request = useRequest();
  const [quietened, setQuietened] = useState(false);

  async function mute(kind: NoticeKind) {
    const { muted } = await call('set_preferences', {});
    await call('set_preferences', { muted: [...new Set([...muted, kind])] });
    setQuietened(true);
  }

  const outcome = (
    <>
      <Failure text={request.failure} />
      {quietened && (
        <Notice tone="good" role="status">
          <p>
            Those won't buzz your phones any more. Change that under{' '}
            <a href="#/preferences">Preferences</a>.
          </p>
        </Notice>
      )}
    </>
  );
  if (items.length === 0) {
    return (
      <>
        {!stale && (
          <Notice tone="good">
            <p>
              <strong>Nothing needs you.</strong> Kept knows of nothing at risk, waiting or overdue.
            </p>
          </Notice>
        )}
        {outcome}
      </>
    );
  }
  return (
    <Section title="Needs you">
      <Rows>
        {items.map(({ kind, text, notice_kind: noticeKind, ...pointer }, index) => (
          <LinkRow
            key={[index, text].join()}
            href={addressOf(pointer)}
            title={text}
            {...looks[kind]}
          >
            {noticeKind && can('admin') && (
              <Button
                small
                look="quiet"
                label={`Fewer of these: ${text}`}
                unavailable={request.busy}
                onClick={() => request.send(() => mute(noticeKind))}
              >
                Fewer of these
              </Button>
            )}
          </LinkRow>
        ))}
      </Rows>
      {outcome}
    </Section>
  );
}
