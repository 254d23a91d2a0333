// Stand-ins for an OpenAI-compatible chat endpoint and for Amazon Bedrock's Converse API.
import { startStandIn } from './stand-in.mjs';

export const MODEL_KEY = 'model-key-6Zt3';

const APIS = {
  openai: {
    model: 'small-model',
    path: '/v1/chat/completions',
    promptIn: ({ messages }) => messages.map(({ content }) => content),
    reply: (content, isWhole) => ({
      choices: [
        { message: { role: 'assistant', content }, finish_reason: isWhole ? 'stop' : 'length' },
      ],
    }),
  },
  bedrock: {
    model: 'us.amazon.nova-micro-v1:0',
    path: '/model/us.amazon.nova-micro-v1%3A0/converse',
    promptIn: ({ system, messages }) => [system[0].text, messages[0].content[0].text],
    reply: (text, isWhole) => ({
      output: { message: { role: 'assistant', content: [{ text }] } },
      stopReason: isWhole ? 'end_turn' : 'max_tokens',
    }),
  },
};

export const PROVIDERS = Object.keys(APIS);

/** It answers `says`, as JSON unless that is text, and is cut off while `isWhole` is false. */
export async function startModel(t, provider) {
  const { model, path, promptIn, reply } = APIS[provider];
  const standIn = await startStandIn(t, {
    overLimit: [429, { message: 'Too many requests' }],
    answer({ url, headers: { authorization } }) {
      if (url.pathname !== path) return [404, { message: 'Not found' }];
      // As OpenAI does, it repeats a wrong key in its refusal.
      if (authorization !== `Bearer ${MODEL_KEY}`)
        return [401, { error: { message: `Incorrect API key: ${authorization}` } }];
      const { says, isWhole } = standIn;
      return [200, reply(typeof says === 'string' ? says : JSON.stringify(says), isWhole)];
    },
  });
  return Object.assign(standIn, {
    says: 'Yes.',
    isWhole: true,
    settings: { enabled: true, provider, url: standIn.connection().url, model, key: MODEL_KEY },
    /** [instructions, input] of the latest call. */
    lastPrompt: () => promptIn(standIn.calls.at(-1).body),
  });
}
