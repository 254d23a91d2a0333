// The real program with real folders, and a browser signed in to it.
import assert from 'node:assert/strict';

import { fakeClock } from '../../support/clock.mjs';
import { Home, Server } from '../../support/kept.mjs';
import { newProfile } from './browser.mjs';
import { connection } from './page.mjs';

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
export const PHOTOS = { 'birthday.jpg': 'cake', 'beach.jpg': 'sand', 'school/play.jpg': 'stage' };
export const DOWNLOADS = { 'tickets.pdf': 'two adults', 'song.mp3': 'la la', 'cat.png': 'meow' };

export class Visit {
  #profiles = [];
  #owner;

  /**
   * Starts Kept with `folders` ({ name: files }) granted, the one named Backup as the backup disk.
   * `page` is open at `address`, or blank with `signedIn: false`. With `at` ("2026-10-20 14:50"),
   * Kept's clock stands there until `setClock` moves it. `args` are for `kept serve`, or a function
   * that makes them from the home. Other options are Playwright's, for the profile.
   */
  static async start(
    t,
    { folders = {}, signedIn = true, address = 'ask', at, args, ...options } = {},
  ) {
    const visit = new Visit();
    const home = (visit.home = new Home());
    t.after(() => visit.#end());
    if (at) visit.setClock = fakeClock(home, 'UTC', at);
    visit.server = await home.serve({ args: typeof args === 'function' ? args(home) : args });
    for (const [name, files] of Object.entries(folders)) {
      const role = name === 'Backup' ? 'backup' : 'files';
      await home.call('grant_folder', { path: home.folder(name, files), role });
    }
    visit.page = await visit.newVisitor(signedIn && visit.server.signInUrl, options);
    if (signedIn) await visit.open(address);
    return visit;
  }

  /** A page in a profile of its own, signed in by `link` if there is one. */
  async newVisitor(link, options) {
    const profile = await newProfile(this.home, options);
    this.#profiles.push(profile);
    const page = await profile.newPage();
    if (link) {
      await page.goto(link);
      await connection(page, /^(MCP c|C)onnected/).waitFor();
    }
    return page;
  }

  /** An MCP client with every scope, for what happens away from the browser. */
  async owner() {
    return (this.#owner ??= await this.server.connect({ name: 'Study laptop' }));
  }

  /** Asks as the owner's client, and waits for any work that needs no approval. */
  async ask(task) {
    const owner = await this.owner();
    const result = await owner.call('run_task', { task });
    return result.receipt_id ? { ...result, ...(await owner.settled(result)) } : result;
  }

  async newLink(...flags) {
    const { stdout } = await this.home.run(['link', ...flags]);
    return /http\S+/.exec(stdout)[0];
  }

  open(address, page = this.page) {
    return page.goto(`${this.server.url}/#/${address}`);
  }

  /** Starts the server again, where the open pages expect it. */
  async serveAgain() {
    this.#owner = undefined;
    const started = this.home.start(['serve', '--port', String(this.server.port), '--json']);
    this.server = await Server.listening(this.home, started);
  }

  async #end() {
    await this.home.close();
    assert.deepEqual(
      this.#profiles.flatMap(({ faults }) => faults),
      [],
    );
  }
}
