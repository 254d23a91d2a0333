// Listening and speaking at home, and the household's own words. No assistant is offered these.
import type { Trial } from './connections-api';
import { request, send } from './secrets-api';

// Kept gives a voice server a minute, and a test tries two.
const SERVER_TIMEOUT_MS = 90_000;

export interface Servers {
  recogniser: string;
  speaker: string;
  voice: string;
}

export interface VoiceSettings extends Servers {
  agent_for: string;
  agent_port: number;
  announce_on: string[];
}

export interface Voice {
  hears: boolean;
  speaks: boolean;
  /** Only for an adult. */
  settings?: VoiceSettings;
}

/** Of each server that was named. */
export interface Trials {
  recogniser?: Trial;
  speaker?: Trial & { voices?: string[] };
}

export interface Wording {
  said: string;
  means: string;
}

export interface Wordings {
  taught: Wording[];
  missed: { text: string; who: string; at: string }[];
}

export const readVoice = () => request<Voice>('voice');
export const testServers = (servers: Servers) =>
  request<Trials>('voice/test', servers, SERVER_TIMEOUT_MS);

/** Kept takes the settings whole, so the rest are read afresh in case they have changed. */
export async function saveVoice(changes: Partial<VoiceSettings>): Promise<Voice> {
  const { settings } = await readVoice();
  return request<Voice>('voice', { ...settings, ...changes });
}

/** `samples` are 16-bit mono at 16 kHz. */
export async function wordsIn(samples: Int16Array<ArrayBuffer>): Promise<string> {
  const body = new Blob([samples], { type: 'application/octet-stream' });
  return (await request<{ text: string }>('voice/hear', body, SERVER_TIMEOUT_MS)).text;
}

export const wavOf = async (text: string) =>
  (await send('voice/speak', { text }, SERVER_TIMEOUT_MS)).arrayBuffer();

export const readWordings = () => request<Wordings>('wordings');
export const teach = (wording: Wording) => request<Wordings>('wordings', wording);
/** A wording, or something that was not understood. */
export const forget = (said: string) => request<Wordings>('wordings/forget', { said });
