// People who were added after the mornings were saved, and are in none of them.
import { Button } from '../../components/Button';
import { Name } from '../../components/Name';
import { Notice } from '../../components/Notice';
import type { Week } from '../../kept/departure-types';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { type Form, formToEdit } from './form';
import { withNewcomer } from './newcomer';

/** For the pages where people are added. */
export function LeftOutNotice() {
  const live = useLive(['departure', 'household'], () => call('get_routines', {}));
  const names = live.data.value?.left_out;
  if (!names?.length) return null;
  return (
    <Notice tone="caution" icon="sunrise">
      <p>
        <Name text={new Intl.ListFormat('en-GB').format(names)} />{' '}
        {names.length > 1 ? "aren't" : "isn't"} in your morning yet.{' '}
        <a href="#/routine">Give them a part</a>
      </p>
    </Notice>
  );
}

/** One tap opens the routine with everyone in it, as saving it ends the offer for them all. */
export function LeftOutOffer({ week, onEdit }: { week: Week; onEdit: (form: Form) => void }) {
  const members = useLive('household', () => call('get_access', {})).data.value?.members ?? [];
  const newcomers = members.filter(({ name }) => week.left_out.includes(name));
  if (newcomers.length === 0) return null;
  return (
    <Notice tone="caution" icon="sunrise">
      <p>
        <strong>
          <Name text={new Intl.ListFormat('en-GB').format(newcomers.map(({ name }) => name))} />{' '}
          {newcomers.length > 1 ? "aren't" : "isn't"} in your morning yet.
        </strong>{' '}
        Kept suggests some tasks, which you can change before you save.
      </p>
      <div class="cluster">
        {week.routines.map((routine) => (
          <Button
            key={routine.name}
            small
            onClick={() =>
              onEdit(
                newcomers.reduce(
                  (form, person) => withNewcomer(form, person, members, week.templates),
                  formToEdit(routine, week),
                ),
              )
            }
          >
            Add to {routine.name}
          </Button>
        ))}
      </div>
    </Notice>
  );
}
