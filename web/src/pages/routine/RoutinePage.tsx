import { useLayoutEffect } from 'preact/hooks';
import { Page, Pending } from '../../components/Page';
import { Outcome } from '../../departure/Outcome';
import { useChanges } from '../../departure/use-changes';
import type { Week } from '../../kept/departure-types';
import { household } from '../../kept/household';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { toSettings } from '../../shell/router';
import { DaysOff } from './DaysOff';
import { Editor } from './Editor';
import { LeftOutOffer } from './LeftOut';
import { Routines } from './Routines';
import { TimeZone } from './TimeZone';
import { useUnsaved } from './use-unsaved';

export function RoutinePage() {
  const live = useLive(['departure', 'household'], () => call('get_routines', {}));
  const week = live.data.value;
  // Unsaved work is filed by household, so that has to be known first.
  if (week && household.data.value) return <Loaded week={week} />;
  return (
    <Page title="Routine" back={toSettings}>
      <Pending live={live} />
    </Page>
  );
}

function Loaded({ week }: { week: Week }) {
  const [form, setForm] = useUnsaved();
  const changer = useChanges();
  const editing = form !== undefined;
  useLayoutEffect(() => {
    document.querySelector('main')?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [editing]);

  if (form)
    return <Editor week={week} form={form} onChange={setForm} onEnd={() => setForm(undefined)} />;
  return (
    <Page
      title="Routine"
      back={toSettings}
      lead="What your mornings and bedtimes usually are. Kept plans each day from this."
    >
      {week.left_out.length > 0 && <LeftOutOffer week={week} onEdit={setForm} />}
      <Routines week={week} changer={changer} onEdit={setForm} />
      {week.routines.length > 0 && (
        <>
          <DaysOff week={week} changer={changer} />
          <TimeZone week={week} changer={changer} />
        </>
      )}
      <Outcome changer={changer} />
    </Page>
  );
}
