// A MIDI keyboard for `kept serve --midi`: a named pipe, and the bytes that a player sends down it.
import { execFileSync } from 'node:child_process';
import { closeSync, constants, openSync, rmSync, writeSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';

import { until } from './until.mjs';

export const [SUSTAIN, SOSTENUTO, SOFT] = [64, 66, 67];
export const [CLOCK, ACTIVE_SENSING] = [0xf8, 0xfe];

export const down = (...keys) => keys.flatMap((key) => [0x90, key, 80]);
export const up = (...keys) => keys.flatMap((key) => [0x80, key, 0]);
export const pedal = (controller, value) => [0xb0, controller, value];

export class Keyboard {
  #cable;

  /** Nothing is at `path` until `appear()`. */
  constructor(home, name = 'piano') {
    this.path = home.path(name);
    this.args = ['--midi', this.path];
    home.onClose(() => this.hangUp());
  }

  appear() {
    execFileSync('mkfifo', [this.path]);
    return this;
  }

  /** Says whether Kept has the pipe open. As with a real port, nothing waits there if it has not. */
  tryToConnect() {
    this.hangUp();
    try {
      this.#cable = openSync(this.path, constants.O_WRONLY | constants.O_NONBLOCK);
    } catch (error) {
      if (error.code !== 'ENXIO') throw error;
    }
    return this.#cable !== undefined;
  }

  connect() {
    return until('Kept to open the port', () => this.tryToConnect());
  }

  hangUp() {
    if (this.#cable !== undefined) closeSync(this.#cable);
    this.#cable = undefined;
  }

  unplug() {
    rmSync(this.path);
    this.hangUp();
  }

  /** Sends bytes, which are lost if nobody listens. */
  send(...bytes) {
    try {
      if (this.#cable !== undefined) writeSync(this.#cable, Buffer.from(bytes.flat()));
    } catch (error) {
      if (error.code !== 'EPIPE') throw error;
    }
  }

  /** Strikes each key, or each list of keys, in turn. */
  async play(...chords) {
    for (const keys of chords.map((chord) => [chord].flat())) {
      await this.#pressAndRelease(down(...keys), up(...keys));
    }
  }

  async tap(controller, times) {
    for (let count = 0; count < times; count++) {
      await this.#pressAndRelease(pedal(controller, 127), pedal(controller, 0));
    }
  }

  async #pressAndRelease(press, release) {
    this.send(press);
    await pause(30);
    this.send(release);
    await pause(30);
  }
}
