// An iPhone's silent switch mutes Web Audio unless the page says that it is playing media. While it
// says only that, Safari refuses the microphone.

type Use = 'playback' | 'play-and-record';

const holders = new Set<{ use: Use }>();

function declare(): void {
  const { audioSession } = navigator as { audioSession?: { type: Use | 'auto' } };
  const uses = [...holders].map(({ use }) => use);
  if (audioSession)
    audioSession.type = uses.includes('play-and-record') ? 'play-and-record' : (uses[0] ?? 'auto');
}

/** Call it before the sound or the microphone starts. Returns a function for when that is over. */
export function holdAudio(use: Use): () => void {
  const holder = { use };
  holders.add(holder);
  declare();
  return () => {
    holders.delete(holder);
    declare();
  };
}
