// A running Kept with a musician's client, and the jam routes beside it.
import assert from 'node:assert/strict';

import { listFiles } from './files.mjs';
import { approve, proven } from './household.mjs';
import { Home } from './kept.mjs';
import { bytesOf } from './sound.mjs';
import { timelineNotes } from './tunes.mjs';
import { until } from './until.mjs';

/** Each of `ideas` has exactly one near-miss that peaks within it, and there are no others. */
export function assertFinds({ near_misses: found }, ideas, what = '') {
  const peaks = found.map(({ peak }) => peak).sort((a, b) => a - b);
  const fits = ({ start, end }, index) => peaks[index] >= start - 1 && peaks[index] <= end + 1;
  assert.ok(
    peaks.length === ideas.length && ideas.every(fits),
    `${what} peaks at [${peaks}] for ${JSON.stringify(ideas)}`,
  );
}

export const assertNear = (value, wanted, tolerance, what = '') =>
  assert.ok(Math.abs(value - wanted) <= tolerance, `${what} ${value}, not ${wanted}`.trim());

export const DAY_MS = 86_400_000;

/** A date before today's, as YYYY-MM-DD. */
export const daysAgo = (days) => new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);

export class Studio {
  /** `prepare(home)` runs before the server starts, and may give the options of Home.serve. */
  static async open(t, prepare) {
    const home = Home.create(t);
    const serving = { ...(await prepare?.(home)) };
    return Object.assign(await this.at(await home.serve(serving)), { serving });
  }

  /** `options` are those of Home.token, or a `token` that was made already. */
  static async at(server, options) {
    const studio = new this();
    studio.home = server.home;
    studio.server = server;
    studio.token = options?.token ?? (await server.home.token(options));
    studio.player = await server.connect({ token: studio.token });
    return studio;
  }

  /** Starts the server again, stopping it first if it runs. The player gets a new session. */
  async restart() {
    if (this.server.process.running) await this.server.stop();
    this.server = await this.home.serve(this.serving);
    this.player = await this.server.connect({ token: this.token });
  }

  /** Adds someone to the household, and gives a studio with their token. */
  async join(name, role) {
    await this.player.call('add_member', { name, role });
    const scopes = role === 'adult' ? 'read,propose,approve' : 'read,propose';
    return Studio.at(this.server, { member: name, scopes });
  }

  /** With `body`, a POST. */
  fetch(path, body) {
    const headers = { authorization: `Bearer ${this.token}` };
    return fetch(new URL(path, this.server.url), {
      headers,
      ...(body && { method: 'POST', body }),
    });
  }

  async bytes(path, body) {
    const response = await this.fetch(path, body);
    const bytes = Buffer.from(await response.arrayBuffer());
    assert.ok(response.ok, `${path}: ${response.status} ${bytes.subarray(0, 300)}`);
    return bytes;
  }

  async json(path, body) {
    return JSON.parse(await this.bytes(path, body));
  }

  /** Gives `{ jam_id }`, ready to spread into a tool's arguments. `played` is a date. */
  async upload(name, bytes, played) {
    const query = `name=${encodeURIComponent(name)}${played ? `&played=${played}` : ''}`;
    return { jam_id: (await this.json(`/api/jams?consent=yes&${query}`, bytes)).jam_id };
  }

  /** Begins a live jam with these notes, and whatever `more` ingest_timeline takes. */
  async play({ notes }, more) {
    const { jam_id } = await this.player.call('start_session', { consent: true });
    await this.player.call('ingest_timeline', { notes: timelineNotes(notes), ...more });
    return { jam_id };
  }

  /** Asks for the keyboard to be listened to, and approves that. */
  async listen(args) {
    const plan = await this.player.call('listen_to_keyboard', { on: true, ...args });
    proven(await approve(this.player, plan));
  }

  /** The notes of a jam as its page draws them, in order. */
  async notesOf({ jam_id: id }) {
    const { notes = [] } = await this.json(`/api/jams/${id}`);
    return notes
      .map(([start, end, key]) => ({ start, end, key }))
      .sort((a, b) => a.start - b.start || a.key - b.key);
  }

  /** Deletes a jam with approval, and gives the plan's action and its receipt. */
  async delete(jam, more) {
    const plan = await this.player.call('control_jam', { ...jam, action: 'delete', ...more });
    return { action: plan.actions[0], receipt: await approve(this.player, plan) };
  }

  /** What Today says about jams. */
  async attention() {
    return (await this.player.call('get_today')).attention.filter(({ page }) => page === 'jam');
  }

  /** Newest first. */
  async receiptsOf(kind) {
    const { receipts } = await this.player.call('list_receipts', { limit: 50 });
    return receipts.filter(({ steps }) => steps[0].action === kind);
  }

  /** Every file in the data folder, apart from the database and the receipts' manifests. */
  files() {
    return listFiles(this.home.data).filter((name) => !/\.(db|sqlite)|^manifests\//.test(name));
  }

  /** Searches once every jam has been gone through. */
  search(args) {
    const probe = async () => {
      const answer = await this.player.call('search_jams', args);
      return !answer.pending && answer;
    };
    return until('every jam to be searchable', probe, { everyMs: 25 });
  }

  sendSound({ jam_id: id }, samples, offset, rate) {
    return this.json(`/api/jams/${id}/audio?offset=${offset}&rate=${rate}`, bytesOf(samples));
  }

  async library() {
    const { contents } = await this.player.mcp.readResource({ uri: 'kept://jam' });
    return JSON.parse(contents[0].text);
  }
}
