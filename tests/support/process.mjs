// Child processes, and where the programs under test are.
import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

import { until } from './until.mjs';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

const built = (variable, name) =>
  resolve(process.env[variable] ?? `${projectRoot}/build/release/${name}`);

export const keptProgram = built('KEPT_BIN', 'kept');
export const conformanceProgram = built('KEPT_CONFORMANCE_BIN', 'kept_conformance_server');
export const contractProgram = built('KEPT_CONTRACT_BIN', 'kept_connector_contract');

/** The Python that sees Debian's packages, whichever one is first on the PATH. */
export const DEBIAN_PYTHON = '/usr/bin/python3';

/** A wrapper command under which file modes bind, even when the tests run as root. */
export const obeyingFileModes =
  process.getuid() === 0
    ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search', '--inh-caps=-all']
    : [];

/** A child process whose output is collected as it comes. */
export class Process {
  stdout = '';
  stderr = '';
  running = true;
  #child;

  constructor([command, ...args], options = {}) {
    this.#child = spawn(command, args, options);
    this.pid = this.#child.pid;
    this.stdin = this.#child.stdin;
    // A program may refuse its input and leave; its exit status tells the story.
    this.stdin.on('error', () => {});
    for (const stream of ['stdout', 'stderr']) {
      this.#child[stream].setEncoding('utf8').on('data', (text) => (this[stream] += text));
    }
    this.#child.on('error', (error) => (this.stderr += error.message));
    /** Resolves to { code, signal, stdout, stderr }. */
    this.finished = new Promise((done) => {
      this.#child.on('close', (code, signal) => {
        this.running = false;
        done({ code, signal, stdout: this.stdout, stderr: this.stderr });
      });
    });
  }

  /** Waits until 'stdout' or 'stderr' matches `pattern`, and returns the match. */
  printed(stream, pattern) {
    const probe = () => {
      const match = pattern.exec(this[stream]);
      if (!match && !this.running) throw new Error(`ended early:\n${this.stdout}${this.stderr}`);
      return match;
    };
    // Often, because the start-up benchmark times this.
    return until(`${pattern} on ${stream}`, probe, { everyMs: 1 });
  }

  signal(name) {
    this.#child.kill(name);
  }

  /** Sends a signal and waits for the process to end. */
  async kill(name = 'SIGKILL') {
    this.signal(name);
    await until(`the process to end on ${name}`, () => !this.running);
    return this.finished;
  }
}

/** Runs a command to its end. */
export function run(command, options) {
  const started = new Process(command, options);
  started.stdin.end();
  return started.finished;
}
