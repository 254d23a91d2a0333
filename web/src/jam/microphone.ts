import type { Input, Listener } from './input';

const QUIETEST_DB = -60;

// What makes speech clear ruins music: these would duck held notes and flatten the dynamics.
const UNTOUCHED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

const problems: Partial<Record<string, string>> = {
  NotAllowedError: "The browser wasn't allowed to use the microphone. Allow it, and try again.",
  NotFoundError: 'No microphone is plugged in.',
};

function levelOf(block: Int16Array): number {
  const peak = block.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return Math.max(0, 1 - (20 * Math.log10(peak / 0x7fff)) / QUIETEST_DB);
}

export async function openMicrophone(): Promise<Input> {
  const stream = await navigator.mediaDevices
    .getUserMedia({ audio: UNTOUCHED })
    .catch(({ name }: DOMException) => {
      throw new Error(problems[name] ?? "The microphone couldn't be opened. Is it in use?");
    });
  const context = new AudioContext();
  const release = () => {
    for (const track of stream.getTracks()) track.stop();
    void context.close();
  };
  await context.audioWorklet.addModule('microphone.js').catch(() => {
    release();
    throw new Error("The recorder didn't load. Check that Kept is connected, and try again.");
  });
  const tap = new AudioWorkletNode(context, 'microphone', {
    numberOfOutputs: 0,
    channelCount: 1,
    channelCountMode: 'explicit',
  });

  const rate = context.sampleRate;
  let listener: Listener | undefined;
  let blocks: Int16Array<ArrayBuffer>[] = [];
  let sent = 0;
  let gathered = 0;

  function flush() {
    if (gathered === sent) return;
    listener?.send({ kind: 'sound', rate, offset: sent, samples: new Blob(blocks) });
    blocks = [];
    sent = gathered;
  }

  tap.port.onmessage = ({ data: block }: MessageEvent<Int16Array<ArrayBuffer>>) => {
    if (listener?.muted()) block.fill(0);
    blocks.push(block);
    gathered += block.length;
    listener?.heard(gathered / rate, levelOf(block));
    if (gathered - sent >= rate) flush();
  };

  return {
    kind: 'microphone',
    start(given) {
      listener = given;
      for (const track of stream.getTracks()) track.onended = given.unplugged;
      context.createMediaStreamSource(stream).connect(tap);
      void context.resume();
    },
    flush,
    close() {
      tap.port.onmessage = null;
      flush();
      release();
    },
  };
}
