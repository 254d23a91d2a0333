// The Jam pages, as a player finds things on them.
import { readFileSync } from 'node:fs';

import { button } from './page.mjs';

/** The card of the chosen idea. */
export const idea = (page, name = /^Near-miss at/) => page.getByRole('article', { name });

export const justChanged = (page, hasText) =>
  page.getByRole('status', { name: 'What just changed' }).filter({ hasText });

export const playback = (page, hasText) =>
  page.getByRole('region', { name: 'Playback' }).filter({ hasText });

export const row = (within, hasText) => within.getByRole('listitem').filter({ hasText });

/** `files` are `{ name: bytes }`. */
export async function choose(page, files) {
  const picker = page.waitForEvent('filechooser');
  await button(page, 'Choose files').click();
  const mimeType = 'application/octet-stream';
  const chosen = Object.entries(files).map(([name, buffer]) => ({ name, mimeType, buffer }));
  await (await picker).setFiles(chosen);
}

/** `files` are `{ name, bytes, lastModified? }`. */
export async function drop(page, files) {
  await button(page, 'Choose files').waitFor();
  const dataTransfer = await page.evaluateHandle(
    (all) => {
      const transfer = new DataTransfer();
      for (const { name, bytes, lastModified } of all)
        transfer.items.add(new File([Uint8Array.from(bytes)], name, { lastModified }));
      return transfer;
    },
    files.map((file) => ({ ...file, bytes: [...file.bytes] })),
  );
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
}

export async function downloadBy(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}
