// A running Kept with a musician's client, and the jam routes beside it.
import assert from 'node:assert/strict';

import { Home } from './kept.mjs';
import { bytesOf } from './sound.mjs';

/** Each of `ideas` has exactly one near-miss that peaks within it, and there are no others. */
export function assertFinds({ near_misses: found }, ideas, what = '') {
  const peaks = found.map(({ peak }) => peak).sort((a, b) => a - b);
  const fits = ({ start, end }, index) => peaks[index] >= start - 1 && peaks[index] <= end + 1;
  assert.ok(
    peaks.length === ideas.length && ideas.every(fits),
    `${what} peaks at [${peaks}] for ${JSON.stringify(ideas)}`,
  );
}

export class Studio {
  /** `prepare(home)` runs before the server starts. */
  static async open(t, prepare) {
    const home = Home.create(t);
    await prepare?.(home);
    return Studio.at(await home.serve());
  }

  static async at(server, options) {
    const studio = new Studio();
    studio.home = server.home;
    studio.server = server;
    studio.token = await server.home.token(options);
    studio.player = await server.connect({ token: studio.token });
    return studio;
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

  /** Gives `{ jam_id }`, ready to spread into a tool's arguments. */
  async upload(name, bytes) {
    const path = `/api/jams?consent=yes&name=${encodeURIComponent(name)}`;
    return { jam_id: (await this.json(path, bytes)).jam_id };
  }

  sendSound({ jam_id: id }, samples, offset, rate) {
    return this.json(`/api/jams/${id}/audio?offset=${offset}&rate=${rate}`, bytesOf(samples));
  }

  async library() {
    const { contents } = await this.player.mcp.readResource({ uri: 'kept://jam' });
    return JSON.parse(contents[0].text);
  }
}
