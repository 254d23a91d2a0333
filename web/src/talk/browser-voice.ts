// The browser's own speech synthesis.

export const browserSpeaks = 'speechSynthesis' in window;

/** A voice on this device is preferred, as any other sends the reply to the browser's maker. */
function localVoice(): SpeechSynthesisVoice | null {
  const local = speechSynthesis
    .getVoices()
    .filter(({ localService, lang }) => localService && lang.startsWith('en'));
  const inDialect = local.filter(({ lang }) => lang === navigator.language);
  return local.find((voice) => voice.default) ?? inDialect[0] ?? local[0] ?? null;
}

export function speakInBrowser(text: string, hushed: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = 'en';
    utterance.voice = localVoice();
    utterance.onend = utterance.onerror = resolve;
    hushed.onabort = () => speechSynthesis.cancel();
    speechSynthesis.speak(utterance);
  });
}
