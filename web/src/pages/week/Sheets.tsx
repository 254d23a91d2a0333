import './Week.css';
import { useEffect } from 'preact/hooks';
import { ChangeDock } from '../../changes/ChangeDock';
import type { Week } from '../../kept/week-types';
import { AddEventDialog, MoveEventDialog } from '../../recovery/EventDialogs';
import { runsOf } from './agenda';
import { DaysDialog } from './DaysDialog';
import { EventDialog } from './EventDialog';
import { FindDialog } from './FindDialog';
import { RemindDialog, TellDialog } from './MessageDialogs';
import { ReadingDialog } from './ReadingDialog';
import { CoverDialog, RunDialog } from './RunDialog';
import { close, sheet } from './sheet';
import { DateDialog } from './WeekPicker';

/** Ends a page that shows parts of the week: the dialogs that they open, and what comes of them. */
export function Sheets({ week }: { week: Week }) {
  useEffect(() => close, []);
  return (
    <>
      <OpenSheet week={week} />
      <ChangeDock />
    </>
  );
}

function OpenSheet({ week }: { week: Week }) {
  const shown = sheet.value;
  switch (shown?.is) {
    case undefined:
      return null;
    case 'run': {
      const run = runsOf(week).find(({ run_id }) => run_id === shown.runId);
      return run ? <RunDialog week={week} run={run} /> : null;
    }
    case 'cover':
      return (
        <CoverDialog
          week={week}
          runs={runsOf(week).filter(({ run_id }) => shown.runIds.includes(run_id))}
        />
      );
    case 'event':
      return <EventDialog event={shown.event} />;
    case 'move':
      return <MoveEventDialog event={shown.event} onClose={close} />;
    case 'reading':
      return <ReadingDialog week={week} entry={shown.entry} />;
    case 'days':
      return <DaysDialog week={week} initial={shown.initial} cause={shown.cause} />;
    case 'add':
      return <AddEventDialog date={shown.date} onClose={close} />;
    case 'remind':
      return <RemindDialog week={week} date={shown.date} />;
    case 'find':
      return <FindDialog today={week.date} />;
    case 'tell':
      return <TellDialog week={week} />;
    case 'date':
      return <DateDialog today={week.date} />;
  }
}
