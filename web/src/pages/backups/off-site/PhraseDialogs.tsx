import { useEffect, useState } from 'preact/hooks';
import { Button } from '../../../components/Button';
import { Dialog, DoneButton, FormDialog } from '../../../components/Dialog';
import { Failure, Notice } from '../../../components/Notice';
import { confirmPhrase, proposePhrase } from '../../../kept/backups-api';
import { useRequest } from '../../../kept/use-request';
import { PhraseField } from './PhraseField';

/** The words are hidden while they are typed back, so that they can only come from the paper. */
export function MakePhrase({ onMade, onClose }: { onMade: () => void; onClose: () => void }) {
  const [words, setWords] = useState<string[]>();
  const [isHidden, setHidden] = useState(false);
  const [typed, setTyped] = useState('');
  const proposing = useRequest();
  const confirming = useRequest();
  useEffect(() => {
    proposing.send(async () => setWords((await proposePhrase()).phrase.split(' ')));
  }, []);

  if (isHidden) {
    return (
      <FormDialog
        title="Type the words from your paper"
        request={confirming}
        submitLabel="Confirm"
        extra={<Button onClick={() => setHidden(false)}>Show them again</Button>}
        onSubmit={() => confirmPhrase(typed).then(onMade)}
        onClose={onClose}
      >
        <p class="soft">Once they are confirmed, Kept never shows them again.</p>
        <PhraseField required value={typed} onChange={setTyped} />
      </FormDialog>
    );
  }
  return (
    <Dialog title="Write down these twelve words" onClose={onClose}>
      <p class="soft">
        Keep the paper away from this computer. If the computer is lost, nobody can open your
        off-site backups without these words. Anyone who has them and a backup can read it.
      </p>
      {words && (
        <ol class="phrase-words" aria-label="The twelve words" translate={false}>
          {words.map((word, index) => (
            <li key={index}>{word}</li>
          ))}
        </ol>
      )}
      <p class="small soft">If you close this before confirming, you'll get different words.</p>
      <Failure text={proposing.failure} />
      <div class="dialog-buttons">
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" unavailable={!words} onClick={() => setHidden(true)}>
          I've written them down
        </Button>
      </div>
    </Dialog>
  );
}

export function CheckPhrase({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState('');
  const [isRight, setRight] = useState(false);
  const request = useRequest();
  if (isRight) {
    return (
      <Dialog title="Check your paper" onClose={onClose}>
        <Notice tone="good" role="status">
          <p>That is the recovery phrase. Put the paper back somewhere safe.</p>
        </Notice>
        <DoneButton onClick={onClose} />
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="Check your paper"
      request={request}
      submitLabel="Check"
      onSubmit={() => confirmPhrase(typed).then(() => setRight(true))}
      onClose={onClose}
    >
      <PhraseField required value={typed} onChange={setTyped} />
    </FormDialog>
  );
}

/** For a household that was restored without its phrase. */
export function EnterPhrase({ onMade, onClose }: { onMade: () => void; onClose: () => void }) {
  const [typed, setTyped] = useState('');
  const [isLost, setLost] = useState(false);
  const request = useRequest();
  if (isLost) return <MakePhrase onMade={onMade} onClose={onClose} />;
  return (
    <FormDialog
      title="Enter your recovery phrase"
      request={request}
      submitLabel="Confirm"
      extra={<Button onClick={() => setLost(true)}>It's lost: make a new one</Button>}
      onSubmit={() => confirmPhrase(typed).then(onMade)}
      onClose={onClose}
    >
      <p class="soft">A new phrase cannot open the off-site backups made with this one.</p>
      <PhraseField required value={typed} onChange={setTyped} />
    </FormDialog>
  );
}
