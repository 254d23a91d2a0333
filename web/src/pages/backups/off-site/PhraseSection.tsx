import { useState } from 'preact/hooks';
import { Button } from '../../../components/Button';
import { Notice, Tag } from '../../../components/Notice';
import { Section } from '../../../components/Page';
import { Row, Rows } from '../../../components/Rows';
import { CheckPhrase, MakePhrase } from './PhraseDialogs';

interface Props {
  isMade: boolean;
  /** There are backups, which lack the household's passwords until it is made. */
  isDue: boolean;
  onMade: () => void;
}

export function PhraseSection({ isMade, isDue, onMade }: Props) {
  const [open, setOpen] = useState<'make' | 'check'>();
  const close = () => setOpen(undefined);
  return (
    <Section title="Recovery phrase">
      {isMade ? (
        <Rows>
          {[
            <Row
              key="phrase"
              icon="key"
              title="Twelve words, on paper"
              tags={<Tag tone="good">Written down</Tag>}
              detail="They open your off-site backups, and the passwords in Kept's own backup."
            >
              <Button small look="quiet" onClick={() => setOpen('check')}>
                Check my paper
              </Button>
            </Row>,
          ]}
        </Rows>
      ) : (
        <Notice tone={isDue ? 'caution' : 'quiet'} icon="key">
          <p>
            <strong>You have no recovery phrase yet.</strong> It is twelve words that you keep on
            paper. Kept's backup of itself carries your passwords only once there is one, and
            off-site backups cannot be opened without it.
          </p>
          <div>
            <Button small onClick={() => setOpen('make')}>
              Make a recovery phrase
            </Button>
          </div>
        </Notice>
      )}
      {open === 'make' && (
        <MakePhrase
          onMade={() => {
            close();
            onMade();
          }}
          onClose={close}
        />
      )}
      {open === 'check' && <CheckPhrase onClose={close} />}
    </Section>
  );
}
