import { useState } from 'preact/hooks';
import { Button } from '../../../components/Button';
import { Name } from '../../../components/Name';
import { Section } from '../../../components/Page';
import { RemoveButton } from '../../../components/RemoveButton';
import { Row, Rows } from '../../../components/Rows';
import { type OffSitePlace, removePlace } from '../../../kept/backups-api';
import { BackUpDialog } from '../BackUpDialog';
import { offSiteDestination } from '../choices';
import type { Source } from '../tasks';
import { EnterPhrase, MakePhrase } from './PhraseDialogs';
import { PlaceDialog } from './PlaceDialog';

interface Props {
  places: OffSitePlace[];
  hasPhrase: boolean;
  awaitsPhrase: boolean;
  sources: Source[];
  onChange: () => void;
}

interface Open {
  dialog: 'phrase' | 'place' | 'back-up';
  place?: OffSitePlace;
}

/** Adding a place leads from the phrase that it needs, through its address, to a first backup. */
export function OffSite({ places, hasPhrase, awaitsPhrase, sources, onChange }: Props) {
  const [open, setOpen] = useState<Open>();
  const close = () => setOpen(undefined);
  const Phrase = awaitsPhrase ? EnterPhrase : MakePhrase;

  function onPhraseMade() {
    onChange();
    setOpen({ dialog: 'place' });
  }

  function onSaved(saved: OffSitePlace[]) {
    const added = saved.find(({ id }) => !places.some((place) => place.id === id));
    onChange();
    setOpen(added && sources.length > 0 ? { dialog: 'back-up', place: added } : undefined);
  }

  return (
    <Section
      title="Off-site"
      lead="An encrypted copy somewhere else outlasts a fire or a burglary."
      action={
        <Button
          small
          icon="plus"
          onClick={() => setOpen({ dialog: hasPhrase ? 'place' : 'phrase' })}
        >
          Add a place
        </Button>
      }
    >
      <Rows empty="No off-site place yet.">
        {places.map((place) => (
          <Row
            key={place.id}
            icon="globe"
            title={place.name}
            detail={<Name text={place.address} />}
          >
            {sources.length > 0 && (
              <Button
                small
                look="quiet"
                label={`Back up to ${place.name}`}
                onClick={() => setOpen({ dialog: 'back-up', place })}
              >
                Back up…
              </Button>
            )}
            <Button
              small
              look="quiet"
              label={`Change ${place.name}`}
              onClick={() => setOpen({ dialog: 'place', place })}
            >
              Change
            </Button>
            <RemoveButton
              verb="Remove"
              subject={place.name}
              remove={() => removePlace(place.id).then(onChange)}
            >
              Kept will no longer back up to it or restore from it. What is stored there stays, and
              your recovery phrase still opens it.
            </RemoveButton>
          </Row>
        ))}
      </Rows>
      {open?.dialog === 'phrase' && <Phrase onMade={onPhraseMade} onClose={close} />}
      {open?.dialog === 'place' && (
        <PlaceDialog place={open.place} onSaved={onSaved} onClose={close} />
      )}
      {open?.dialog === 'back-up' && open.place && (
        <BackUpDialog
          sources={sources}
          destinations={[offSiteDestination(open.place)]}
          onClose={close}
        />
      )}
    </Section>
  );
}
