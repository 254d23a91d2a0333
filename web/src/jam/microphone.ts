import { type Block, openTap } from '../sound/tap';
import type { Input, Listener } from './input';

const QUIETEST_DB = -60;

// What makes speech clear ruins music: these would duck held notes and flatten the dynamics.
const UNTOUCHED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

function levelOf(block: Int16Array): number {
  const peak = block.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return Math.max(0, 1 - (20 * Math.log10(peak / 0x7fff)) / QUIETEST_DB);
}

export async function openMicrophone(): Promise<Input> {
  const tap = await openTap(UNTOUCHED);
  const { rate } = tap;
  let listener: Listener | undefined;
  let blocks: Block[] = [];
  let sent = 0;
  let gathered = 0;

  function flush() {
    if (gathered === sent) return;
    listener?.send({ kind: 'sound', rate, offset: sent, samples: new Blob(blocks) });
    blocks = [];
    sent = gathered;
  }

  function gather(block: Block) {
    if (listener?.muted()) block.fill(0);
    blocks.push(block);
    gathered += block.length;
    listener?.heard(gathered / rate, levelOf(block));
    if (gathered - sent >= rate) flush();
  }

  return {
    kind: 'microphone',
    start(given) {
      listener = given;
      tap.start(gather, given.unplugged);
    },
    flush,
    close() {
      tap.close();
      flush();
    },
  };
}
