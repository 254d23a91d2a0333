// The sound of one thing said: whether it has begun and ended, and its samples for a recogniser.

const HEARD_RATE = 16_000;
export const LONGEST_S = 30;

// In blocks, which last a tenth of a second.
const SHORTEST_SPEECH = 2;
const PAUSE = 12;

/** As the root mean square of 16-bit samples. */
const QUIETEST_SPEECH = 150;
const TIMES_THE_ROOM = 3;

const levelOf = (block: Int16Array) =>
  Math.sqrt(block.reduce((sum, sample) => sum + sample * sample, 0) / block.length);

export class Utterance {
  private readonly blocks: Int16Array[] = [];
  private readonly levels: number[] = [];

  constructor(private readonly rate: number) {}

  add(block: Int16Array): void {
    const level = levelOf(block);
    // A microphone gives pure silence as it starts, which says nothing about the room.
    if (level === 0 && this.blocks.length === 0) return;
    this.blocks.push(block);
    this.levels.push(level);
  }

  get hasSpeech(): boolean {
    return this.spokenBlocks().filter(Boolean).length >= SHORTEST_SPEECH;
  }

  get isOver(): boolean {
    return this.hasSpeech && !this.spokenBlocks().slice(-PAUSE).includes(true);
  }

  /** Each is the mean of those that it replaces, so that high sounds don't fold into speech. */
  samples(): Int16Array<ArrayBuffer> {
    const size = this.blocks[0]?.length ?? 0;
    const all = new Int16Array(size * this.blocks.length);
    this.blocks.forEach((block, index) => all.set(block, index * size));
    const step = this.rate / HEARD_RATE;
    const length = Math.min(Math.floor(all.length / step), LONGEST_S * HEARD_RATE);
    return Int16Array.from({ length }, (_, index) => {
      const [from, to] = [index * step, (index + 1) * step];
      let sum = 0;
      for (let at = Math.floor(from); at < to; at++)
        sum += (all[at] ?? 0) * (Math.min(to, at + 1) - Math.max(from, at));
      return Math.round(sum / step);
    });
  }

  /** Judged afresh, as the room's own level may show only once the speaker stops. */
  private spokenBlocks(): boolean[] {
    const rising = [...this.levels].sort((a, b) => a - b);
    const room = rising[Math.floor(rising.length / 5)] ?? 0;
    return this.levels.map((level) => level > Math.max(QUIETEST_SPEECH, room * TIMES_THE_ROOM));
  }
}
