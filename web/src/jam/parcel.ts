// What a recording sends to Kept, piece by piece. Any piece may be sent twice without harm.
import { Refused } from '../kept/failures';
import { call } from '../kept/tools';
import { appendSound } from './routes';
import type { Control, PlayedNote } from './types';

const BYTES_A_SAMPLE = 2;
const SOUNDS_REMEMBERED = 60;
const LONGEST_FILLER = 1_000_000;

interface Sound {
  kind: 'sound';
  rate: number;
  offset: number;
  samples: Blob;
}

export type Contents =
  | Sound
  | { kind: 'notes'; notes: PlayedNote[]; controls: Control[]; until: number }
  | { kind: 'keep'; t: number }
  | { kind: 'stop' };

export interface Parcel {
  /** Sorts in the order of sending. */
  key: string;
  jamId: string;
  contents: Contents;
}

/** After a power cut, Kept may hold less than it acknowledged. */
let lately: { jamId: string; sound: Sound }[] = [];

const endOf = ({ offset, samples }: Sound) => offset + samples.size / BYTES_A_SAMPLE;

/** What belongs at `offset`. Silence stands in for what is lost, so that later times stay true. */
function soundAt(jamId: string, offset: number): Sound | undefined {
  const next = lately.find((sent) => sent.jamId === jamId && endOf(sent.sound) > offset)?.sound;
  if (!next || next.offset <= offset) return next;
  const silence = new Int16Array(Math.min(next.offset - offset, LONGEST_FILLER));
  return { ...next, offset, samples: new Blob([silence]) };
}

async function deliverSound(jamId: string, sound: Sound): Promise<boolean> {
  if (lately.at(-1)?.sound !== sound)
    lately = [...lately.slice(-SOUNDS_REMEMBERED), { jamId, sound }];
  for (let next: Sound | undefined = sound; next;) {
    const held = await appendSound(jamId, next.rate, next.offset, next.samples);
    if (held.state !== 'recording') return false;
    if (held.samples === next.offset) throw new Refused('Kept takes no more of this jam.');
    next = soundAt(jamId, held.samples);
  }
  return true;
}

/** Gives whether the jam is still recording. */
export async function deliver({ jamId, contents }: Parcel): Promise<boolean> {
  switch (contents.kind) {
    case 'sound':
      return deliverSound(jamId, contents);
    case 'notes': {
      const { notes, controls, until } = contents;
      const jam = await call('ingest_timeline', { jam_id: jamId, notes, controls, until });
      return jam.state === 'recording';
    }
    case 'keep':
      await call('control_jam', { jam_id: jamId, action: 'keep', t: contents.t });
      return true;
    case 'stop':
      lately = [];
      await call('control_jam', { jam_id: jamId, action: 'stop' });
      return false;
  }
}
