// An OAuth client written by hand, so that a test can get each step wrong.
import assert from 'node:assert/strict';
import { createHash, randomBytes } from 'node:crypto';

import { Wire } from './wire.mjs';

export const PUBLIC_URL = 'https://kept.example';
export const REDIRECT = 'https://assistant.example/linked';

const formOf = (fields) =>
  String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined)));

export class OAuthClient {
  /** One that the owner adds, as for Alexa+. `adult` is the wire of a signed-in browser. */
  static async added(adult, name = 'Speaker') {
    const asked = { name, redirect_uris: [REDIRECT] };
    const { status, json, text } = await adult.send('POST', '/api/oauth/clients', asked);
    assert.equal(status, 200, text);
    return new OAuthClient(adult, json);
  }

  /** One that registers itself, with no secret. */
  static async registered(adult, metadata) {
    const { status, json, text } = await new Wire(adult.server).send('POST', '/oauth/register', {
      client_name: 'Chat',
      redirect_uris: [REDIRECT],
      token_endpoint_auth_method: 'none',
      ...metadata,
    });
    assert.equal(status, 201, text);
    return new OAuthClient(adult, json);
  }

  constructor(adult, { client_id: id, client_secret: secret }) {
    Object.assign(this, { adult, id, secret });
    this.verifier = randomBytes(32).toString('base64url');
  }

  get wire() {
    return new Wire(this.adult.server);
  }

  bearing(token) {
    return this.wire.with({ authorization: `Bearer ${token}` });
  }

  authorize(changes) {
    const query = formOf({
      response_type: 'code',
      client_id: this.id,
      redirect_uri: REDIRECT,
      state: 'a b&c',
      scope: 'mcp:tools mcp:resources openid',
      code_challenge: createHash('sha256').update(this.verifier).digest('base64url'),
      code_challenge_method: 'S256',
      resource: `${PUBLIC_URL}/mcp`,
      ...changes,
    });
    return this.wire.get(`/oauth/authorize?${query}`);
  }

  /** The id of a request that awaits consent. */
  async request(changes) {
    const { headers, text } = await this.authorize(changes);
    assert.match(headers.location ?? text, /^\/#\/link\//);
    return headers.location.split('/').at(-1);
  }

  /** The parameters that the browser brings back once the adult has decided. */
  async consent(decision, changes) {
    const body = { id: await this.request(changes), allow: true, ...decision };
    const { status, json, text } = await this.adult.send('POST', '/api/oauth/decide', body);
    assert.equal(status, 200, text);
    return Object.fromEntries(new URL(json.redirect).searchParams);
  }

  post(path, fields) {
    return this.wire.send('POST', path, formOf({ client_id: this.id, ...fields }), {
      'content-type': 'application/x-www-form-urlencoded',
      authorization: this.secret && `Basic ${btoa(`${this.id}:${this.secret}`)}`,
    });
  }

  redeem(code, changes) {
    return this.post('/oauth/token', {
      grant_type: 'authorization_code',
      code,
      code_verifier: this.verifier,
      redirect_uri: REDIRECT,
      resource: `${PUBLIC_URL}/mcp`,
      ...changes,
    });
  }

  refresh(refresh_token, changes) {
    return this.post('/oauth/token', { grant_type: 'refresh_token', refresh_token, ...changes });
  }

  /** Goes the whole way, and returns the tokens. */
  async link(decision, changes) {
    const { status, json, text } = await this.redeem((await this.consent(decision, changes)).code);
    assert.equal(status, 200, text);
    return json;
  }
}

export function assertOAuthError({ status, json, text }, expectedStatus, error) {
  assert.deepEqual([status, json.error], [expectedStatus, error], text);
}
