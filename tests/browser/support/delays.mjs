// The parts of the Delays page.
import { button, section } from './page.mjs';
import { Visit } from './visit.mjs';

export const option = (page, name) =>
  section(page, 'What can still work').getByRole('listitem', { name });

export const choose = (page, name) => button(option(page, name), /^Choose/).click();

/** The newest card of the plan with that heading. */
export const action = (page, name) =>
  section(page, 'The plan').getByRole('article', { name }).last();

export const standing = (card, hasText) => card.getByRole('status').filter({ hasText });

/** A visit whose page is signed in to the demo household, open at `address`. */
export async function visitDemo(t, address, options) {
  const visit = await Visit.start(t, { signedIn: false });
  visit.page = await visit.newVisitor(await visit.newLink('--demo'), options);
  await visit.open(address);
  return visit;
}
