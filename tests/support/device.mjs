// Something that a person talks to and taps: a phone, the kitchen tablet or a speaker.
import assert from 'node:assert/strict';

import { errorIn, textOf } from './client.mjs';
import { assertSpeakable } from './results.mjs';
import { Wire } from './wire.mjs';

const MOST_WORDS = 45;

export class Device {
  /** A browser that `link` signs in. */
  static async browser(server, link) {
    return new Device((await Wire.signedIn(server, link)).with({ origin: undefined }));
  }

  /** A speaker, with a token made from the options of Home.token. */
  static async speaker(server, options) {
    return new Device(await Wire.to(server, options));
  }

  constructor(wire) {
    this.wire = wire;
  }

  /** Gives the reply, having checked that it is short and fit to be said. */
  async say(text, pattern = /./) {
    const { status, json, text: body } = await this.wire.send('POST', '/api/say', { text });
    assert.equal(status, 200, body);
    assertSpeakable(json);
    assert.ok(json.speech.split(' ').length <= MOST_WORDS, `too long to say: ${json.speech}`);
    assert.match(json.speech, pattern, `"${text}" gave ${body}`);
    return json;
  }

  async tap(tool, args) {
        const result = await this.wire.tool(tool, { detail: true, ...args });
    assert.ok(!result.isError, `${tool} was refused: ${textOf(result)}`);
    return result.structuredContent;
  }

  /** Taps what should be refused, and returns the message. */
  async refusal(tool, args) {
    const result = await this.wire.tool(tool, args);
    assert.equal(result.isError, true, `${tool} was not refused: ${textOf(result)}`);
    return textOf(result);
  }

  /** Taps what should be refused, and returns its { code, place, words }. */
  async error(tool, args) {
    return errorIn(await this.wire.tool(tool, args));
  }
}
