// A real llama.cpp server, and a recorder to put between it and Kept.
import { once } from 'node:events';
import { request } from 'node:http';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';

import { launch, LOOPBACK } from '../support/peers/launch.mjs';
import { startSite } from '../support/site.mjs';
import { until } from '../support/until.mjs';
import { isVerbose, setting, THREADS } from './installed.mjs';

/** The system ends the server once it has used this much of the processors. */
export const CPU_MINUTES = Number(process.env.KEPT_CPU_MINUTES ?? 14);

// A small model may repeat itself, and Kept's own limit would let that take the whole budget.
export const MOST_TOKENS = 160;

export async function startLlama(t) {
  const { port } = await launch(t, ({ port }) => [
    ...['prlimit', `--cpu=${60 * CPU_MINUTES}`, setting('KEPT_LLAMA_SERVER')],
    ...['--model', setting('KEPT_GGUF'), '--host', LOOPBACK, '--port', String(port)],
    ...['--ctx-size', '8192', '--parallel', '1', '--threads', THREADS, '--seed', '1'],
    ...['--offline', '--no-webui'],
  ]);
  const url = `http://${LOOPBACK}:${port}`;
  await until('the model to load', async () => (await fetch(`${url}/health`)).ok, { everyMs: 250 });
  const { build_info: build } = await (await fetch(`${url}/props`)).json();
  const model = basename(setting('KEPT_GGUF'), '.gguf');
  return { url, build, settings: { enabled: true, provider: 'openai', url, model } };
}

async function tokensIn(llama, content) {
  const body = JSON.stringify({ content });
  const response = await fetch(`${llama.url}/tokenize`, { method: 'POST', body });
  return (await response.json()).tokens.length;
}

// Before the model begins, since it may never finish.
async function describe(llama, { messages }) {
  for (const { role, content } of messages) {
    console.log(`The first ${role} message is ${await tokensIn(llama, content)} tokens.`);
    if (isVerbose) console.log(content);
  }
}

// Not with fetch, which gives up after five minutes.
async function complete(url, asked) {
  const began = Date.now();
  const outgoing = request(url, { method: 'POST', agent: false });
  outgoing.end(JSON.stringify({ ...asked, max_tokens: MOST_TOKENS }));
  const [response] = await once(outgoing, 'response');
  const body = await text(response);
  return { asked, status: response.statusCode, body, seconds: (Date.now() - began) / 1000 };
}

/**
 * Lets the model finish though Kept has stopped waiting, and answers the same request again at
 * once. `exchanges` holds a promise for each different one, of null if the server has gone.
 */
export async function startRecorder(t, llama) {
  const exchanges = new Map();
  const site = await startSite(t, async (incoming, response) => {
    const body = await text(incoming);
    if (exchanges.size === 0) await describe(llama, JSON.parse(body));
    if (!exchanges.has(body)) {
      const exchange = complete(llama.url + incoming.url, JSON.parse(body)).catch(() => null);
      exchanges.set(body, exchange);
    }
    const answer = await exchanges.get(body);
    response.writeHead(answer?.status ?? 502, { 'content-type': 'application/json' });
    response.end(answer?.body);
  });
  return { exchanges, settings: { ...llama.settings, url: site.url } };
}
