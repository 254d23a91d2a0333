// Two adults and three children, with a bus at 7:20, a school run at 8:05 and a bedtime.
import { load, stageFamily } from '../../support/families.mjs';
import { Visit } from './visit.mjs';

export const TABLET = { viewport: { width: 1024, height: 768 }, hasTouch: true };

// The computer is in UTC, which in January is six hours ahead of the family.
const inUtc = (time) => new Date(`${time}-06:00`).toISOString().slice(0, 16).replace('T', ' ');

/**
 * At `time` on the family's clock, such as "2027-01-11T06:35". `goTo` moves it and reloads, and
 * `change` drafts with a tool and approves.
 */
export async function visitChicago(t, time, address, options = TABLET) {
  const visit = await Visit.start(t, { at: inUtc(time), signedIn: false, ...options });
  await load(visit.home, stageFamily(visit.home, 'chicago'));
  await visit.page.goto(visit.server.signInUrl);
  await visit.page.getByRole('navigation', { name: 'Pages' }).waitFor();
  await visit.open(address);
  visit.change = async (tool, args) => {
    const { plan_id, actions } = await visit.home.call(tool, args);
    const { action_id } = actions[0];
    await visit.home.call('execute_approved_action', { plan_id, action_id, approved: true });
  };
  visit.goTo = (later) => {
    visit.setClock(inUtc(later));
    return visit.page.reload();
  };
  return visit;
}
