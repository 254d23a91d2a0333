// What the stand-ins share. Each is written from its provider's documentation, so a test that uses
// one checks Kept against that reading, and not against the service.
import { text } from 'node:stream/consumers';

import { startSite } from '../site.mjs';

/** The ways in which any provider can fail, for a stand-in's `fault`. */
const FAULTS = {
  down: (response) => response.writeHead(503).end('Service Unavailable'),
  portal: (response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<html>Sign in</html>'),
  hangUp: (response) => response.destroy(),
  silent: () => {},
};

/**
 * Serves `answer({ method, url, headers, body })`, which gives [status, JSON]. Set `fault` to a key
 * of FAULTS, or to 'limit' for the provider's own `overLimit` answer.
 */
export async function startStandIn(t, { kind, name, secret, overLimit, answer }) {
  const standIn = { fault: undefined, calls: [] };
  const { url } = await startSite(t, async (request, response) => {
    const { method, headers } = request;
    const sent = await text(request);
    const call = {
      method,
      headers,
      url: new URL(request.url, url),
      body: sent && JSON.parse(sent),
    };
    standIn.calls.push(call);
    if (standIn.fault in FAULTS) return FAULTS[standIn.fault](response);
    const [status, json] = standIn.fault === 'limit' ? overLimit : answer(call);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
  });
  standIn.connection = () => ({ kind, name, url, secret });
  return standIn;
}
