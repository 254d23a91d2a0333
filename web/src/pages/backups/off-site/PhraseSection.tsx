import { useState } from 'preact/hooks';
import { Button } from '../../../components/Button';
import { Notice, Tag } from '../../../components/Notice';
import { Section } from '../../../components/Page';
import { Row, Rows } from '../../../components/Rows';
import { CheckPhrase, EnterPhrase, MakePhrase } from './PhraseDialogs';

interface Props {
  isMade: boolean;
  /** The household was restored without it. */
  isAwaited: boolean;

  /** There are backups, which lack the household's passwords until it is made. */
  isDue: boolean;
  onMade: () => void;
}

export function PhraseSection({ isMade, isAwaited, isDue, onMade }: Props) {
  const [open, setOpen] = useState<'make' | 'check'>();
  const close = () => setOpen(undefined);
  const Phrase = isAwaited ? EnterPhrase : MakePhrase;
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
            <strong>
              {isAwaited
                ? 'Kept was restored without your recovery phrase.'
                : 'You have no recovery phrase yet.'}
            </strong>{' '}
            It is twelve words that you keep on paper. Kept's backup of itself carries your
            passwords only once it has the phrase, and off-site backups cannot be opened without it.
          </p>
          <div>
            <Button small onClick={() => setOpen('make')}>
              {isAwaited ? 'Enter my phrase' : 'Make a recovery phrase'}
            </Button>
          </div>
        </Notice>
      )}
      {open === 'make' && (
        <Phrase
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
