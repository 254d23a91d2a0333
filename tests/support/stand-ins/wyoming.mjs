// A stand-in for Wyoming servers such as Whisper and Piper, on one port. Its events are as those
// two were seen to send them.
import { once } from 'node:events';
import { createServer } from 'node:net';

import { bytesOf } from '../sound.mjs';

const FORMAT = { rate: 22_050, width: 2, channels: 1 };
const TONE = bytesOf(
  Int16Array.from({ length: FORMAT.rate / 5 }, (_, at) => 8000 * Math.sin(at / 8)),
);
const VOICES = [
  { name: 'en_GB-cori-high', languages: ['en_GB'] },
  { name: 'de_DE-thorsten-low', languages: ['de_DE'] },
];
const REQUESTS = ['describe', 'audio-stop', 'synthesize'];

function write(socket, type, data = {}, payload = Buffer.alloc(0)) {
  const json = Buffer.from(JSON.stringify(data));
  const head = { type, data_length: json.length, payload_length: payload.length || undefined };
  socket.write(Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), json, payload]));
}

/** An event is a line of JSON, then as many bytes of data and of payload as that line says. */
export function readEvents(socket, handle) {
  let unread = Buffer.alloc(0);
  socket.on('data', (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    for (let dataAt; (dataAt = unread.indexOf('\n') + 1) > 0;) {
      const head = JSON.parse(unread.subarray(0, dataAt));
      const payloadAt = dataAt + (head.data_length ?? 0);
      const end = payloadAt + (head.payload_length ?? 0);
      if (unread.length < end) return;
      const more = head.data_length ? JSON.parse(unread.subarray(dataAt, payloadAt)) : {};
      handle(head.type, { ...head.data, ...more }, unread.subarray(payloadAt, end));
      unread = unread.subarray(end);
    }
  });
}

/**
 * Serves at `address` until `t` ends. It recognises any sound as `text`, and speaks any words as a
 * fifth of a second's tone. `heard` lists { rate, width, channels, samples }, and `spoken` lists
 * { text, voice }. Set `fault` to 'error', 'hangUp' or 'silent'.
 */
export async function startWyoming(t, { text = '' } = {}) {
  const standIn = { text, fault: undefined, heard: [], spoken: [] };
  const sockets = new Set();

  function serve(socket) {
    const send = (...event) => write(socket, ...event);
    const fail = (words) => send('error', { text: words, code: 'Error' });
    const chunks = [];
    let format;
    readEvents(socket, (type, data, payload) => {
      if (type === 'audio-start') format = data;
      if (type === 'audio-chunk') chunks.push(payload);
      if (!REQUESTS.includes(type) || standIn.fault === 'silent') return;
      if (standIn.fault === 'hangUp') return socket.end();
      if (standIn.fault === 'error') return fail('Out of memory');
      if (type === 'describe')
        return send('info', { asr: [{ name: 'ears' }], tts: [{ name: 'mouth', voices: VOICES }] });
      if (type === 'audio-stop') {
        const samples = new Int16Array(new Uint8Array(Buffer.concat(chunks)).buffer);
        standIn.heard.push({ ...format, samples });
        return send('transcript', { text: standIn.text && ` ${standIn.text}` });
      }
      const voice = data.voice?.name;
      if (voice && !VOICES.some(({ name }) => name === voice)) return fail(voice);
      standIn.spoken.push({ text: data.text, voice });
      send('audio-start', FORMAT);
      send('audio-chunk', FORMAT, TONE);
      send('audio-stop');
    });
  }

  const server = createServer((socket) => {
    sockets.add(socket);
    socket.on('error', () => socket.destroy());
    serve(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  standIn.port = server.address().port;
  standIn.address = `127.0.0.1:${standIn.port}`;
  return standIn;
}
