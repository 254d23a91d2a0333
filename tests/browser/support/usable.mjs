import assert from 'node:assert/strict';

import axe from 'axe-core';

import { overflowsSideways } from './page.mjs';

/** Words may break anywhere, so a button with too little room grows tall instead of overflowing. */
const crushedButtons = (page) =>
  page
    .locator('.button')
    .evaluateAll((buttons) =>
      buttons.filter((one) => one.offsetHeight > one.offsetWidth).map((one) => one.textContent),
    );

/** No serious axe-core finding, no sideways scrolling and no crushed button. */
export async function assertUsable(page, what) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${what}: ${id}: ${html}`)),
    [],
  );
  assert.equal(await overflowsSideways(page), false, what);
  assert.deepEqual(await crushedButtons(page), [], what);
}
