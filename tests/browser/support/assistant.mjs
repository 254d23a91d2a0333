// An assistant that links itself with the official MCP client's own OAuth code.
import assert from 'node:assert/strict';

import {
  Client,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from '@modelcontextprotocol/client';

import { KeptClient } from '../../support/client.mjs';
import { startSite } from '../../support/site.mjs';

const STATE = 'the-same-on-return';

/** `redirectUrl` is served on loopback. `useClient` gives it details that the owner registered. */
export async function startAssistant(t, { server, home }, name) {
  // Without an icon of its own, Chromium may ask for one after it has moved on to the next page.
  const page = '<!doctype html><link rel="icon" href="data:,">Back at the assistant';
  const site = await startSite(t, (_, response) => response.end(page));
  const redirectUrl = `${site.url}/callback`;
  const kept = {};
  const authProvider = {
    redirectUrl,
    clientMetadata: {
      client_name: name,
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    state: () => STATE,
    clientInformation: () => kept.client,
    saveClientInformation: (client) => (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => (kept.discovery = discovery),
    redirectToAuthorization: (url) => (kept.consentUrl = url.href),
  };
  const newTransport = () =>
    new StreamableHTTPClientTransport(new URL('/mcp', server.url), { authProvider });
  const newClient = () => new Client({ name, version: '1' });

  return {
    redirectUrl,
    kept,
    useClient: authProvider.saveClientInformation,

    /** Is turned away, and gives the address that it sends the person to. */
    async begin() {
      await assert.rejects(newClient().connect(newTransport()), UnauthorizedError);
      return kept.consentUrl;
    },

    /** What the browser brought back. */
    async answerOn(page) {
      await page.waitForURL((url) => url.href.startsWith(redirectUrl));
      const answer = new URL(page.url()).searchParams;
      assert.equal(answer.get('state'), STATE);
      return answer;
    },

    async finish(answer) {
      await newTransport().finishAuth(answer);
      const mcp = newClient();
      await mcp.connect(newTransport());
      home.onClose(() => mcp.close());
      return new KeptClient(mcp, (await mcp.listTools()).tools);
    },
  };
}
