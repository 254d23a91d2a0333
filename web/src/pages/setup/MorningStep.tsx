import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { SelectField } from '../../components/Fields';
import { Failure, Notice } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { Refusals } from '../../components/Refusal';
import { DraftDialog } from '../../departure/DraftDialog';
import { PlanPreview } from '../../departure/PlanPreview';
import { useChanges } from '../../departure/use-changes';
import { useDeparture } from '../../departure/use-departure';
import type { Routine, Week } from '../../kept/departure-types';
import { Refused } from '../../kept/failures';
import { useLive } from '../../kept/live';
import { hasMorning } from '../../kept/results';
import { call } from '../../kept/tools';
import type { Member } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { asOptions } from '../../recovery/wording';
import { When } from '../routine/Basics';
import { formOf, routineOf } from '../routine/form';
import { LeftOutNotice } from '../routine/LeftOut';
import { cast, type Casting, likelyCasting } from './casting';
import { Onward, type StepProps } from './Onward';

export function MorningStep({ next }: StepProps) {
  const live = useLive(['departure', 'household'], () =>
    Promise.all([call('get_routines', {}), call('get_access', {})]),
  );
  if (!live.data.value) return <Pending live={live} />;
  const [week, { members }] = live.data.value;
  const people = members.filter(({ role }) => role !== 'screen');
  const [first] = week.templates;
  if (week.routines.length > 0 || !first) return <Saved next={next} />;
  return <Adapt week={week} first={first} people={people} next={next} />;
}

function Adapt(props: StepProps & { week: Week; first: Routine; people: Member[] }) {
  const { week, first, people, next } = props;
  const [template, setTemplate] = useState(first);
  const [chosen, setChosen] = useState<Casting>(new Map());
  const [when, setWhen] = useState({
    start: first.start,
    deadline: first.deadline,
    days: first.days,
  });
  const changer = useChanges();
  const request = useRequest();
  const casting = new Map([...likelyCasting(template, people), ...chosen]);
  const parts = [...asOptions(template.people), { value: '', label: 'Not in this one' }];

  function startFrom(name: string) {
    setTemplate(week.templates.find((one) => one.name === name) ?? first);
    setChosen(new Map());
  }

  async function preview() {
    const routine = { ...routineOf(cast(formOf(template), casting)), ...when };
    if (routine.people.length === 0) throw new Error('Give at least one person a part.');
    if (routine.days.length === 0)
      throw new Refused('Pick at least one day.', { place: 'routine.days' });
    await changer.updateWeek({ routine });
  }

  return (
    <div class="stack">
      <div class="card padded stack">
        <SelectField
          label="Closest to yours"
          options={asOptions(week.templates.map(({ name }) => name))}
          value={template.name}
          onChange={startFrom}
        />
        <div class="setup-fields">
          {people.map(({ member_id, name }) => (
            <SelectField
              key={member_id}
              label={`${name}'s part`}
              options={parts}
              value={casting.get(name) ?? ''}
              onChange={(part) => setChosen(new Map(chosen).set(name, part))}
            />
          ))}
        </div>
        <Refusals of={request}>
          <When when={when} onChange={(change) => setWhen({ ...when, ...change })} />
        </Refusals>
      </div>
      <Failure text={request.failure} />
      <Onward next={next}>
        <Button look="primary" busy={request.busy} onClick={() => request.send(preview)}>
          Preview and save
        </Button>
      </Onward>
      {changer.draft && <DraftDialog draft={changer.draft} onClose={changer.closeDraft} />}
    </div>
  );
}

function Saved({ next }: StepProps) {
  const { reading } = useDeparture();
  return (
    <div class="stack">
      <Notice tone="good" role="status">
        <p>
          Your morning is saved. Change its tasks and minutes under <a href="#/routine">Routine</a>,
          now or later.
        </p>
      </Notice>
      <LeftOutNotice />
      {hasMorning(reading) && (
        <div class="card timeline-card">
          <PlanPreview plan={reading} />
        </div>
      )}
      <Onward done next={next} />
    </div>
  );
}
