// Screenshots of a page, each held for a set time, made into a looping GIF.
/* global document, scrollBy */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const LETTERS_A_FRAME = 4;
const SCROLL_FRAMES = 3;
const FEW_COLOURS =
  'split[a][b];[a]palettegen=max_colors=96[p];[b][p]paletteuse=dither=none:diff_mode=rectangle';

export class Film {
  #page;
  #folder;
  #frames = [];

  constructor(page, folder) {
    this.#page = page;
    this.#folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  async hold(seconds) {
    const path = join(this.#folder, `${this.#frames.length}.png`);
    await this.#page.screenshot({ path });
    this.#frames.push(`file '${path}'\nduration ${seconds}\n`);
  }

  /** A line over the foot of the page, until the next. */
  caption(words) {
    return this.#page.evaluate((text) => {
      const line = document.getElementById('caption') ?? document.createElement('p');
      Object.assign(line, { id: 'caption', textContent: text });
      line.style.cssText =
        'position: fixed; z-index: 9; inset: auto 0 0; padding: 0.7rem; text-align: center;' +
        'background: var(--ink); color: var(--page); font: 500 1.25rem var(--font-display)';
      document.body.append(line);
    }, words);
  }

  async type(box, words) {
    for (let typed = 0; typed < words.length + LETTERS_A_FRAME; typed += LETTERS_A_FRAME) {
      await box.fill(words.slice(0, typed));
      await this.hold(0.12);
    }
  }

  /** Rings the button for a moment first, as a screenshot has no pointer. */
  async press(button) {
    await button.evaluate(({ style }) => (style.boxShadow = '0 0 0 6px var(--honey)'));
    await this.hold(0.7);
    await button.evaluate(({ style }) => (style.boxShadow = ''));
    await button.click();
  }

  async scrollTo(target, frames = SCROLL_FRAMES) {
    const { y } = await target.boundingBox();
    for (let frame = 0; frame < frames; frame++) {
      await this.#page.evaluate((by) => scrollBy(0, by), (y - 56) / frames);
      if (frame < frames - 1) await this.hold(0.06);
    }
  }

  save(path) {
    const list = join(this.#folder, 'frames.txt');
    // ffmpeg drops the last frame's time unless that frame comes again.
    writeFileSync(list, this.#frames.join('') + this.#frames.at(-1));
    const input = ['-f', 'concat', '-safe', '0', '-i', list];
    execFileSync('ffmpeg', [
      '-y',
      '-v',
      'error',
      ...input,
      '-vf',
      FEW_COLOURS,
      '-fps_mode',
      'vfr',
      path,
    ]);
  }
}
