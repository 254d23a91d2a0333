// Runs on the audio thread, and hands the page the microphone's sound as blocks of 16-bit samples.

declare const sampleRate: number;
declare function registerProcessor(name: string, processor: new () => object): void;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

const BLOCKS_A_SECOND = 10;

registerProcessor(
  'microphone',
  class extends AudioWorkletProcessor {
    private readonly block = new Int16Array(Math.round(sampleRate / BLOCKS_A_SECOND));
    private filled = 0;

    process([input]: Float32Array[][]): boolean {
      for (const sample of input?.[0] ?? []) {
        this.block[this.filled++] = Math.round(Math.max(-1, Math.min(1, sample)) * 0x7fff);
        if (this.filled < this.block.length) continue;
        this.port.postMessage(this.block.slice());
        this.filled = 0;
      }
      return true;
    }
  },
);

export {};
