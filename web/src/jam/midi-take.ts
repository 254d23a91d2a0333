import type { Control, PlayedNote } from './types';

const NOTE_OFF = 0x80;
const NOTE_ON = 0x90;
const CONTROLS = [0xb0, 0xc0, 0xe0];

const toMillisecond = (seconds: number) => Math.round(seconds * 1000) / 1000;

/** Turns MIDI messages into whole notes, and the controls that were used among them. */
export class MidiTake {
  private readonly down = new Map<number, Omit<PlayedNote, 'duration'>>();
  private notes: PlayedNote[] = [];
  private controls: Control[] = [];

  hear(seconds: number, [status = 0, first = 0, second]: Uint8Array): void {
    const at = toMillisecond(seconds);
    const command = status & 0xf0;
    const channel = status & 0x0f;
    if (CONTROLS.includes(command)) this.controls.push({ at, status, first, second });
    if (command !== NOTE_ON && command !== NOTE_OFF) return;
    const key = channel * 128 + first;
    this.release(key, at);
    if (command === NOTE_ON && second)
      this.down.set(key, { start: at, pitch: first, velocity: second, channel });
  }

  releaseAll(seconds: number): void {
    for (const key of this.down.keys()) this.release(key, seconds);
  }

  /** How hard the keys now down were struck, from 0 to 1. */
  get level(): number {
    return Math.max(0, ...[...this.down.values()].map(({ velocity }) => velocity / 127));
  }

  get isEmpty(): boolean {
    return this.notes.length + this.controls.length === 0;
  }

  /** Gives what has ended since the last time. */
  drain(): { notes: PlayedNote[]; controls: Control[] } {
    const { notes, controls } = this;
    this.notes = [];
    this.controls = [];
    return { notes, controls };
  }

  private release(key: number, at: number): void {
    const note = this.down.get(key);
    if (!note) return;
    this.down.delete(key);
    this.notes.push({ ...note, duration: Math.max(toMillisecond(at - note.start), 0.001) });
  }
}
