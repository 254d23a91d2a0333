// A browser as far as signing in goes: it keeps every cookie that it is given.
import assert from 'node:assert/strict';

import { secretOf, Wire } from './wire.mjs';

export class CookieJar {
  #cookies = new Map();

  static async signedIn(server, link = server.signInUrl, userAgent) {
    const jar = new CookieJar(server, userAgent);
    const reply = await jar.open(link);
    assert.equal(reply.status, 200, reply.text);
    return jar;
  }

  constructor(server, userAgent) {
    this.server = server;
    this.userAgent = userAgent;
  }

  /** A wire with the cookies as they are now. */
  get wire() {
    const cookie = [...this.#cookies].map((pair) => pair.join('=')).join('; ') || undefined;
    return new Wire(this.server, { origin: this.server.url, 'user-agent': this.userAgent, cookie });
  }

  async post(path, body = {}) {
    const reply = await this.wire.send('POST', path, body);
    for (const line of reply.headers['set-cookie'] ?? []) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) this.#cookies.set(name, value);
      else this.#cookies.delete(name);
    }
    return reply;
  }

  open(link, more) {
    return this.post('/api/sign-in', { secret: secretOf(link), ...more });
  }

  /** Follows the link behind "Try the demo". */
  async enterDemo() {
    const reply = await this.open((await this.post('/api/links', { demo: true })).json.url);
    assert.equal(reply.status, 200, reply.text);
  }

  async household() {
    return (await this.wire.tool('get_household')).structuredContent;
  }

  /** Its own sign-in, as get_access lists it. */
  async credential() {
    const { credentials } = (await this.wire.tool('get_access')).structuredContent;
    return credentials.find(({ current }) => current);
  }
}
