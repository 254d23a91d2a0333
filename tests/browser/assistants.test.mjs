import assert from 'node:assert/strict';
import { test } from 'node:test';

import { yesTo } from '../support/household.mjs';
import { startSite } from '../support/site.mjs';
import { startAssistant } from './support/assistant.mjs';
import {
  alert,
  ask,
  button,
  copyable,
  dialog,
  fact,
  heading,
  link,
  receipt,
  section,
} from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { DOWNLOADS, PHONE, Visit } from './support/visit.mjs';

const folders = { Downloads: DOWNLOADS, Backup: {} };
const spokenYes = (page) => page.getByRole('switch', { name: 'Pass on a spoken yes' });

test('the official client links itself from a signed-out phone, and is unlinked', async (t) => {
  const visit = await Visit.start(t, { folders, signedIn: false, ...PHONE });
  const { page, server } = visit;
  const name = '<b>Study</b> assistant';
  const assistant = await startAssistant(t, visit, name);

  await page.goto(await assistant.begin());
  await page.getByText('An assistant asks to be linked').waitFor();
  await page.getByLabel('Paste it here').fill(server.signInUrl.split('=').at(-1));
  await button(page, 'Sign in').tap();
  await heading(page, `Link ${name} to Kept?`).waitFor();
  await page.getByText('It chose that name itself').waitFor();
  assert.equal(await spokenYes(page).isChecked(), false);
  await button(page, 'Link').tap();

  const linked = await assistant.finish(await assistant.answerOn(page));
  const plan = await linked.call('run_task', { task: 'tidy Downloads' });
  assert.equal(plan.actions[0].status, 'proposed');
  assert.ok(!linked.tools.has('grant_folder'));
  await linked.mcp
    .callTool({ name: 'execute_approved_action', arguments: yesTo(plan) })
    .catch(() => {});
  assert.equal((await linked.call('list_plans')).plans[0].actions[0].status, 'proposed');

  await visit.open('assistants');
  await section(page, 'Linked').getByText('Can see and ask').waitFor();
  await button(page, `Unlink ${name}`).tap();
  await button(dialog(page), 'Unlink').tap();
  await page.getByText('No assistant is linked yet').waitFor();
  await assert.rejects(server.connect({ token: assistant.kept.tokens.access_token }), {
    status: 401,
  });
});

test('a client that the owner adds is refused, then linked to pass on a yes with a PIN', async (t) => {
  const visit = await Visit.start(t, { folders, address: 'assistants' });
  const { page } = visit;
  const assistant = await startAssistant(t, visit, 'unused');
  await button(page, 'Add a client').click();
  await dialog(page).getByLabel('Name').fill('Kitchen speaker');
  await page.getByLabel('Redirect URLs').fill('not-an-address');
  await button(dialog(page), 'Add').click();
  await alert(dialog(page), /\w/).waitFor();
  await page.getByLabel('Redirect URLs').fill(assistant.redirectUrl);
  await button(dialog(page), 'Add').click();
  const client_secret = await copyable(page, 'Client secret');
  assistant.useClient({
    client_id: await copyable(page, 'Client ID'),
    client_secret,
    issuer: visit.server.url,
  });
  await button(page, 'Done').click();
  assert.ok(!(await page.content()).includes(client_secret));

  await page.goto(await assistant.begin());
  await heading(page, 'Link Kitchen speaker to Kept?').waitFor();
  const consentPage = page.url();
  await button(page, "Don't link").click();
  assert.equal((await assistant.answerOn(page)).get('error'), 'access_denied');
  await page.goto(consentPage);
  await heading(page, 'Nothing to link').waitFor();

  await page.goto(await assistant.begin());
  await spokenYes(page).click();
  await page.getByLabel('The most that one yes may cost').fill('12.50');
  await page.getByLabel('PIN for approving').fill('4821');
  await assertUsable(page, 'consent');
  await button(page, 'Link').click();
  const speaker = await assistant.finish(await assistant.answerOn(page));
  const plan = await speaker.call('run_task', { task: 'tidy Downloads' });
  assert.match(await speaker.refusal('execute_approved_action', yesTo(plan)), /PIN/);
  const approved = await speaker.call('execute_approved_action', { ...yesTo(plan), pin: '4821' });
  assert.equal((await speaker.settled(approved)).verdict, 'done-and-proven');

  await visit.open('assistants');
  await section(page, 'Linked').getByText('Up to 12.50').waitFor();
  await button(page, 'Remove Kitchen speaker').click();
  await button(dialog(page), 'Remove').click();
  await page.getByText('No assistant is linked yet').waitFor();
});

test('a model is tested and turned on, and receipts say who planned', async (t) => {
  const KEY = 'model-key-7Qp2';
  const plan = { steps: [{ action: 'dir_snapshot', args: { path: 'Downloads' } }] };
  const model = await startSite(t, ({ headers }, response) => {
    const message = { role: 'assistant', content: JSON.stringify(plan) };
    response.statusCode = headers.authorization === `Bearer ${KEY}` ? 200 : 401;
    response.end(JSON.stringify({ choices: [{ message, finish_reason: 'stop' }] }));
  });
  const { page } = await Visit.start(t, { folders, address: 'assistants' });
  await button(page, 'Set up a model').click();
  await dialog(page).getByLabel('Address').fill(`${model.url}/v1`);
  await page.getByLabel('Model name').fill('stand-in');
  await page.getByLabel('API key').fill('mistyped');
  await button(page, 'Test').click();
  await alert(dialog(page), /\w/).waitFor();
  await page.getByLabel('API key').fill(KEY);
  await button(page, 'Test').click();
  await dialog(page).getByRole('status').waitFor();
  await button(page, 'Save and turn on').click();
  await button(page, 'Edit the model').click();
  assert.equal(await page.getByLabel('API key').inputValue(), '');
  await button(page, 'Cancel').click();

  await link(page, 'Chores').click();
  await ask(page, 'give me the lie of the land');
  await button(page, 'Approve').click();
  assert.equal(await fact(receipt(page, 'Done and proven'), 'Planned by'), 'A model (stand-in)');
  await ask(page, 'check the disk');
  await receipt(page, 'Done and proven').getByText("Kept's own rules").waitFor();
});

test('an assistant that was linked in the demo is listed at home, and unlinked there', async (t) => {
  const visit = await Visit.start(t, { address: 'settings' });
  const { page, server } = visit;
  const assistant = await startAssistant(t, visit, 'Trial speaker');
  await button(page, 'Try the demo').click();
  await section(page, 'Things to try').waitFor();
  await page.goto(await assistant.begin());
  await button(page, 'Link').click();
  await assistant.finish(await assistant.answerOn(page));

  await visit.open('');
  await button(page, 'Leave the demo').click();
  await heading(page, 'Welcome to Kept').waitFor();
  await visit.open('assistants');
  await section(page, 'Linked').getByText('Demo only').waitFor();
  await button(page, 'Unlink Trial speaker').click();
  await button(dialog(page), 'Unlink').click();
  await page.getByText('No assistant is linked yet').waitFor();
  await assert.rejects(server.connect({ token: assistant.kept.tokens.access_token }), {
    status: 401,
  });
});
