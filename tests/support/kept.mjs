// Runs the real program for a test: a temporary home, its commands and its server.
//
//   const home = Home.create(t);                 // removed, with its processes, when `t` ends
//   const server = await home.serve({ allow: [home.folder('Photos', { 'a.jpg': 'bytes' })] });
//   const owner = await server.connect();        // the official client, with every scope
//   const receipt = await owner.call('run_task', { task: "what's in Photos" });
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { connectOverHttp, connectOverStdio } from './client.mjs';
import { removeTree, writeTree } from './files.mjs';
import { keptProgram, Process } from './process.mjs';
import { PATIENCE_MS } from './until.mjs';

export const ALL_SCOPES = 'read,report,propose,approve,admin';

/** A temporary folder that holds Kept's data folder and the household's files. */
export class Home {
  #cleanups = [];
  #tokensMade = 0;

  /** Pass a node:test context to have the home closed with that test; otherwise call close(). */
  static create(t) {
    const home = new Home();
    t?.after(() => home.close());
    return home;
  }

  constructor(parent = tmpdir()) {
    this.root = realpathSync(mkdtempSync(join(parent, 'kept-')));
    this.data = this.path('data');
    // Nothing from the developer's own setup may steer the program, least of all a proxy.
    this.env = { PATH: process.env.PATH, HOME: this.root, KEPT_DATA: this.data, TZ: 'UTC' };
  }

  path(...parts) {
    return join(this.root, ...parts);
  }

  /** Makes a folder holding `files` ({ 'relative/path': content }) and returns its path. */
  folder(name, files = {}) {
    mkdirSync(this.path(name), { recursive: true });
    writeTree(this.path(name), files);
    return this.path(name);
  }

  /** Starts `kept ...args` without waiting. `wrapper` is a command to run it under. */
  start(args, { env, wrapper = [], timeout } = {}) {
    const started = new Process([...wrapper, keptProgram, ...args], {
      cwd: this.root,
      env: { ...this.env, ...env },
      timeout,
      killSignal: 'SIGKILL',
    });
    this.onClose(() => started.kill());
    return started;
  }

  /** Runs `kept ...args` to its end, giving { code, signal, stdout, stderr }. */
  run(args, { input = '', ...options } = {}) {
    const started = this.start(args, { timeout: PATIENCE_MS, ...options });
    started.stdin.end(input);
    return started.finished;
  }

  /** Runs `kept ...args --json`, expects the exit status `code`, and parses the output. */
  async json(args, { code = 0, ...options } = {}) {
    const result = await this.run([...args, '--json'], options);
    assert.equal(result.code, code, `kept ${args.join(' ')}\n${result.stdout}${result.stderr}`);
    return JSON.parse(result.stdout);
  }

  /** Runs a tool through `kept call`. */
  call(tool, args = {}, options = {}) {
    return this.json(['call', tool, JSON.stringify({ detail: true, ...args })], options);
  }

  /** Makes a bearer token, by default the owner's with every scope. */
  async token({ scopes = ALL_SCOPES, name, demo, pin, member, costCap } = {}) {
    const { code, stdout, stderr } = await this.run([
      ...['token', 'create', '--scopes', scopes, '--name', name ?? `token ${++this.#tokensMade}`],
      ...(demo ? ['--demo'] : []),
      ...(pin ? ['--pin', pin] : []),
      ...(costCap ? ['--cost-cap', String(costCap)] : []),
      ...(member ? ['--member', member] : []),
    ]);
    assert.equal(code, 0, stderr);
    return stdout.trim();
  }

  /** Starts `kept serve` on a free port, with no rate limit unless one is given. */
  async serve({ allow = [], rateLimit = 0, args = [], ...options } = {}) {
    const flags = ['--port', '0', '--rate-limit', String(rateLimit), '--json', ...args];
    const grants = allow.flatMap((folder) => ['--allow', folder]);
    return Server.listening(this, this.start(['serve', ...flags, ...grants], options));
  }

  /** Connects the official client to `kept stdio ...args`. */
  async stdio({ args = [], ...options } = {}) {
    const launch = { command: keptProgram, args: ['stdio', ...args], env: this.env };
    const client = await connectOverStdio(launch, options);
    this.onClose(() => client.close());
    return client;
  }

  onClose(cleanup) {
    this.#cleanups.push(cleanup);
  }

  async close() {
    while (this.#cleanups.length > 0) await this.#cleanups.pop()();
    removeTree(this.root);
  }
}

/** A running `kept serve`. */
export class Server {
  /** Waits for a `kept serve --json` to say where it listens. */
  static async listening(home, started) {
    const [line] = await started.printed('stdout', /^.*\n/);
    return new Server(home, started, JSON.parse(line));
  }

  constructor(home, started, { url, sign_in_url: signInUrl }) {
    this.home = home;
    this.process = started;
    this.url = url;
    this.port = Number(new URL(url).port);
    this.signInUrl = signInUrl;
  }

  /**
   * Connects the official client. Without `token` it makes one, from the options of Home.token.
   * The other options are `route` and those of connectOverHttp.
   */
  async connect({ token, route = '/mcp', ...options } = {}) {
    token ??= await this.home.token(options);
    const client = await connectOverHttp(this.url + route, token, options);
    this.home.onClose(() => client.close());
    return client;
  }

  /** Asks for a clean shutdown and waits for it, giving { code, signal, stdout, stderr }. */
  stop() {
    return this.process.kill('SIGTERM');
  }

  /** Pulls the plug. */
  kill() {
    return this.process.kill('SIGKILL');
  }
}
