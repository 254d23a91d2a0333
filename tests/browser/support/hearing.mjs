// What a page plays, and a simulated MIDI keyboard for it to listen to.

/** Notes each sound that the page starts, in `window.sounds`. The sound still plays. */
export const noteSounds = (page) =>
  page.evaluate(() => {
    window.sounds = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...args) {
      window.sounds.push(this);
      return start.apply(this, args);
    };
  });

/** Waits for the page's sound number `index` to be running, and describes it. */
export async function sound(page, index) {
  await page.waitForFunction((at) => window.sounds[at]?.context.state === 'running', index);
  return page.evaluate((at) => {
    const { buffer, loop } = window.sounds[at];
    const audible = buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.05);
    return { seconds: buffer.duration, loop, audible };
  }, index);
}

/** Chromium has no fake MIDI device, so this stands in for the browser's side of Web MIDI. */
export const plugInKeyboard = (page) =>
  page.evaluate(() => {
    window.keyboard = {};
    navigator.requestMIDIAccess = async () => ({ inputs: new Map([['keys', window.keyboard]]) });
  });

/** Sends `[seconds, ...bytes]` messages at once, stamped as if they came at those times. */
export const playKeyboard = (page, messages) =>
  page.evaluate((all) => {
    const began = (window.keyboard.began ??= performance.now());
    for (const [at, ...bytes] of all)
      window.keyboard.onmidimessage({ timeStamp: began + at * 1000, data: Uint8Array.from(bytes) });
  }, messages);

export const messagesOf = (notes) =>
  notes
    .flatMap(({ start, end, key, velocity }) => [
      [start, 0x90, key, velocity],
      [end, 0x90, key, 0],
    ])
    .sort(([a], [b]) => a - b);
