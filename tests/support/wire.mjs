// MCP over plain HTTP, for what the official client would never send or would hide.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';

import { STATELESS_VERSION } from './client.mjs';
import { until } from './until.mjs';

export const META = 'io.modelcontextprotocol/';

export const rpc = (method, params = {}, id = 1) => ({ jsonrpc: '2.0', id, method, params });
export const notification = (method, params = {}) => ({ jsonrpc: '2.0', method, params });
export const toolCall = (name, args = {}, id = 1) =>
  rpc('tools/call', { name, arguments: args }, id);

export const initialize = (protocolVersion = '2025-11-25', id = 1) =>
  rpc(
    'initialize',
    { protocolVersion, capabilities: {}, clientInfo: { name: 'kept-tests', version: '1.0.0' } },
    id,
  );

/** [body, headers] of `message` under the stateless protocol. `meta` keys get their prefix. */
export function stateless(message, meta = {}) {
  const entries = Object.entries({
    protocolVersion: STATELESS_VERSION,
    clientCapabilities: {},
    ...meta,
  });
  const _meta = Object.fromEntries(entries.map(([key, value]) => [META + key, value]));
  const headers = {
    'mcp-protocol-version': _meta[`${META}protocolVersion`],
    'mcp-method': message.method,
    'mcp-name': message.params.name ?? message.params.uri,
  };
  return [{ ...message, params: { ...message.params, _meta } }, headers];
}

/** An HTTP response, filled in as it arrives. */
class Reply {
  text = '';
  ended = false;

  constructor(response) {
    this.status = response.statusCode;
    this.headers = response.headers;
    response.setEncoding('utf8').on('data', (text) => (this.text += text));
    this.whole = new Promise((done) => {
      // A stream that is cut off has ended too.
      response.on('error', () => {});
      response.on('close', () => {
        this.ended = true;
        done(this);
      });
    });
  }

  get isStream() {
    return this.headers['content-type']?.startsWith('text/event-stream') ?? false;
  }

  /** The JSON messages so far, whether they came as one document or as events. */
  get messages() {
    if (!this.isStream) return this.text ? [JSON.parse(this.text)].flat() : [];
    const events = [...this.text.matchAll(/^data: ?(.+)\r?\n/gm)];
    return events.filter(([, data]) => data.trim()).flatMap(([, data]) => JSON.parse(data));
  }

  /** The last message: the answer. */
  get json() {
    return this.messages.at(-1);
  }

  /** Waits for a message with this method. */
  received(method) {
    return until(method, () => this.messages.find((message) => message.method === method));
  }
}

export class Wire {
  /** A wire that carries a new token, made from the options of Home.token. */
  static async to(server, options) {
    return Wire.bearing(server, await server.home.token(options));
  }

  static bearing(server, token) {
    return new Wire(server, { authorization: `Bearer ${token}` });
  }

  /** A wire that carries the cookie of a browser signed in by `link`. */
  static async signedIn(server, link = server.signInUrl) {
    const browser = new Wire(server, { origin: server.url });
    const reply = await browser.send('POST', '/api/sign-in', { secret: secretOf(link) });
    assert.equal(reply.status, 200, reply.text);
    return browser.with({ cookie: reply.headers['set-cookie'][0].split(';')[0] });
  }

  /** `headers` go on every request. A header whose value is undefined is left out. */
  constructor(server, headers = {}) {
    this.server = server;
    this.headers = headers;
  }

  with(headers) {
    return new Wire(this.server, { ...this.headers, ...headers });
  }

  /** Starts a request. `reply` resolves once the headers are in; `hangUp` drops the connection. */
  begin(method, path, body, headers = {}) {
    const all = {
      accept: 'application/json, text/event-stream',
      'content-type': body === undefined ? undefined : 'application/json',
      ...this.headers,
      ...headers,
    };
    const outgoing = request(this.server.url, {
      method,
      path,
      agent: false,
      headers: Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)),
    });
    const reply = once(outgoing, 'response').then(([response]) => new Reply(response));
    // Hanging up is an error only for a test that goes on to wait for the reply.
    reply.catch(() => {});
    outgoing.on('error', () => {});
    outgoing.end(typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
    return { reply, hangUp: () => outgoing.destroy() };
  }

  async send(method, path, body, headers) {
    return (await this.begin(method, path, body, headers).reply).whole;
  }

  get(path, headers) {
    return this.send('GET', path, undefined, headers);
  }

  /** Posts to /mcp. */
  post(body, headers) {
    return this.send('POST', '/mcp', body, headers);
  }

  /** Calls a tool and returns the whole result. */
  async tool(name, args) {
    const { json, text } = await this.post(toolCall(name, args));
    assert.ok(json?.result, text);
    return json.result;
  }

  /** Shakes hands, and returns a wire inside the new session. */
  async session(version = '2025-11-25') {
    const { headers } = await this.post(initialize(version));
    const session = this.with({ 'mcp-session-id': headers['mcp-session-id'] });
    await session.post(notification('notifications/initialized'));
    return session;
  }

  /** The HTTP status of a ping: the shortest way to ask whether this wire is let in. */
  async pingStatus(headers) {
    return (await this.post(rpc('ping'), headers)).status;
  }
}

export const secretOf = (link) => new URL(link).hash.replace('#signin=', '');
