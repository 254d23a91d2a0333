// Finding things as a person does: by their role and their words.

export const button = (within, name) =>
  within.getByRole('button', { name, exact: typeof name === 'string' });

export const link = (within, name) =>
  within.getByRole('link', { name, exact: typeof name === 'string' });

export const heading = (within, name) =>
  within.getByRole('heading', { name, exact: typeof name === 'string' });

export const alert = (within, hasText) => within.getByRole('alert').filter({ hasText });

export const section = (page, name) => page.getByRole('region', { name });

export const dialog = (page) => page.getByRole('dialog');

export const connection = (page, hasText) =>
  page.getByRole('status', { name: 'Connection to Kept' }).filter({ hasText });

/** The receipt on the page whose verdict reads `verdict`. */
export const receipt = (page, verdict) =>
  page.getByRole('article').filter({ has: page.getByRole('status').filter({ hasText: verdict }) });

/** The value beside `label` in a list of facts. */
export const fact = (within, label) =>
  within.locator(`xpath=.//dt[normalize-space()="${label}"]/following-sibling::dd`).textContent();

/** Waits for a refusal that is tied to the field with that label, and gives its words. */
export async function refusalBeside(within, label) {
  const field = within.getByLabel(label, { exact: true }).and(within.locator('[aria-invalid]'));
  const [id] = (await field.getAttribute('aria-describedby')).split(' ');
  return within.locator(`[id="${id}"]`).textContent();
}

/** Another tab of the same profile. `page` stays in front, as one behind is slow to take a tap. */
export async function tabBehind(page) {
  const tab = await page.context().newPage();
  await page.bringToFront();
  return tab;
}

/** A page that shares its entry in the navigation with another. */
export async function openPage(page, entry, name) {
  const pages = page.getByRole('navigation', { name: 'Pages', exact: true });
  await link(pages, new RegExp(`^${entry}`)).click();
  await link(page.getByRole('navigation', { name: 'Related' }), name).click();
}

/** One of the pages under Settings, on a wide screen. */
export async function openSetting(page, name) {
  await link(page.getByRole('navigation', { name: 'Pages' }), 'Settings').click();
  await link(page.getByRole('main'), new RegExp(`^${name} `)).click();
}

/** Text that is offered for copying. */
export const copyable = (within, name) =>
  within.getByRole('group', { name, exact: true }).getByRole('code').textContent();

export async function ask(page, words) {
  await page.getByLabel('Ask Kept').fill(words);
  await page.getByLabel('Ask Kept').press('Enter');
}

/** Presses Tab until `target` has the focus. */
export async function tabTo(page, target) {
  await target.waitFor();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reached ${target}`);
}

/** Waits until `target` can be seen without scrolling. */
export async function inView(target) {
  await target.page().waitForFunction(
    (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    },
    await target.elementHandle(),
  );
}

export const overflowsSideways = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
