// The microphone as blocks of 16-bit mono samples, ten a second, for a jam or for talk.
import { holdAudio } from './audio-session';

const problems: Partial<Record<string, string>> = {
  NotAllowedError: "The browser wasn't allowed to use the microphone. Allow it, and try again.",
  NotFoundError: 'No microphone is plugged in.',
};

export type Block = Int16Array<ArrayBuffer>;

/** A microphone that the browser has allowed. Nothing is gathered before `start`. */
export interface Tap {
  rate: number;
  start: (heard: (block: Block) => void, unplugged: () => void) => void;
  close: () => void;
}

export const canTap = 'mediaDevices' in navigator && 'AudioWorkletNode' in window;

export async function openTap(audio: MediaTrackConstraints): Promise<Tap> {
  const letGo = holdAudio('play-and-record');
  const stream = await navigator.mediaDevices
    .getUserMedia({ audio })
    .catch(({ name }: DOMException) => {
      letGo();
      throw new Error(problems[name] ?? "The microphone couldn't be opened. Is it in use?");
    });
  const context = new AudioContext();
  const release = () => {
    for (const track of stream.getTracks()) track.stop();
    void context.close();
    letGo();
  };
  await context.audioWorklet.addModule('microphone.js').catch(() => {
    release();
    throw new Error("The recorder didn't load. Check that Kept is connected, and try again.");
  });
  const node = new AudioWorkletNode(context, 'microphone', {
    numberOfOutputs: 0,
    channelCount: 1,
    channelCountMode: 'explicit',
  });

  return {
    rate: context.sampleRate,
    start(heard, unplugged) {
      node.port.onmessage = ({ data }: MessageEvent<Block>) => heard(data);
      for (const track of stream.getTracks()) track.onended = unplugged;
      context.createMediaStreamSource(stream).connect(node);
      void context.resume();
    },
    close() {
      node.port.onmessage = null;
      release();
    },
  };
}
