// The conversation panel, and a stand-in for the browser's ears and voice.
import { button } from './page.mjs';

export const panel = (page) => page.getByRole('complementary', { name: 'Conversation' });
export const transcript = (page) => panel(page).getByRole('log');

export async function say(page, words) {
  if (!(await panel(page).isVisible())) await button(page, 'Talk to Kept').click();
  await page.getByLabel('Type to Kept').fill(words);
  await page.getByLabel('Type to Kept').press('Enter');
}

/**
 * Chromium's own recogniser needs a microphone and its maker's servers. From the next load, the
 * page has `hear(words)`, `endSpeech(error?)` and `spoken`, the replies that were read aloud.
 */
export function simulateSpeech(page) {
  return page.addInitScript(() => {
    window.SpeechRecognition = class {
      start() {
        window.hear = (transcript) => this.onresult({ results: [[{ transcript }]] });
        window.endSpeech = (error) => {
          if (error) this.onerror({ error });
          this.onend();
        };
      }
      stop() {
        window.endSpeech();
      }
      abort() {
        window.endSpeech('aborted');
      }
    };
    window.spoken = [];
    speechSynthesis.speak = (utterance) => {
      window.spoken.push(utterance.text);
      utterance.onend();
    };
  });
}

export async function speak(page, words) {
  await panel(page).getByText('Listening…').waitFor();
  await page.evaluate((heard) => window.hear(heard), words);
  await panel(page).getByText(words, { exact: true }).waitFor();
  await page.evaluate(() => window.endSpeech());
}
