// Kept as a service: kept-service against a make-believe systemd, and what an operator watches.
import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { readText } from '../support/files.mjs';
import { ask, propose, serveHousehold, tidyDownloads } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { projectRoot, run } from '../support/process.mjs';
import { Wire } from '../support/wire.mjs';

/** Runs kept-service beside commands that only say how they were run; `failing` ones then fail. */
function keptService(home, args, { env, failing } = {}) {
  const bin = home.folder('bin');
  copyFileSync(join(projectRoot, 'packaging/kept-service'), join(bin, 'kept-service'));
  for (const name of ['kept', 'systemctl', 'loginctl', 'sleep']) {
    const code = `#!/bin/sh\necho "${name} $*"\ncase "$*" in *${failing ?? 'never'}*) exit 1; esac\n`;
    writeFileSync(join(bin, name), code, { mode: 0o755 });
  }
  const PATH = `${bin}:${home.env.PATH}`;
  return run(['kept-service', ...args], { env: { HOME: home.root, PATH, ...env } });
}

test('kept-service', async (t) => {
  const home = Home.create(t);
  const settings = () => readText(home.root, '.config/kept/service.env');

  await t.test("starts Kept at boot, for the home network, on the shell's folder", async () => {
    const env = { XDG_DATA_HOME: home.path('my data') };
    const { code, stdout } = await keptService(home, ['enable'], { env });
    assert.equal(code, 0);
    assert.match(stdout, /--user enable kept.*--user restart kept.*kept link.*enable-linger/s);
    const flags = String.raw`"\"--host\" \"0.0.0.0\""`;
    assert.equal(settings(), `KEPT_DATA="${home.path('my data/kept')}"\nKEPT_FLAGS=${flags}\n`);
  });

  await t.test('keeps its flags until it is given others', async () => {
    await keptService(home, ['enable', '--host', '127.0.0.1', '--port', '9000']);
    await keptService(home, ['enable']);
    assert.match(settings(), /127\.0\.0\.1.*9000/);
    assert.doesNotMatch(settings(), /0\.0\.0\.0/);
  });

  await t.test('says what to do when a step fails', async () => {
    for (const [failing, advice] of Object.entries({
      'daemon-reload': /no systemd session/,
      'is-active': /journalctl/,
      'enable-linger': /sudo loginctl enable-linger/,
    })) {
      const { code, stdout, stderr } = await keptService(home, ['enable'], { failing });
      assert.equal(code, 1);
      assert.match(stderr, advice);
      assert.doesNotMatch(stdout, /starts at boot/);
    }
  });
});

/** { 'name{labels}': value }, checking the text against Prometheus's format. */
function samplesIn(text) {
  const lines = text.split('\n');
  assert.equal(lines.pop(), '');
  const samples = {};
  for (const line of lines.filter((each) => !/^# (HELP|TYPE) \w+ \S/.test(each))) {
    const [, name, labels = '', value] =
      /^(\w+)(\{\w+="[^"]*"(?:,\w+="[^"]*")*\})? ([\d.e+-]+)$/.exec(line) ?? assert.fail(line);
    assert.match(text, new RegExp(`^# TYPE ${name.replace(/_(bucket|sum|count)$/, '')} `, 'm'));
    samples[name + labels] = Number(value);
  }
  return samples;
}

test("/metrics counts its own household's calls and waiting plans", async (t) => {
  const { server, owner } = await serveHousehold(t);
  await propose(owner, tidyDownloads);
  await owner.refusal('get_receipt', { receipt_id: 'none' });
  const scrape = async (options) => {
    const reply = await (await Wire.to(server, { scopes: 'read', ...options })).get('/metrics');
    assert.match(reply.headers['content-type'], /^text\/plain; version=0\.0\.4/);
    return samplesIn(reply.text);
  };

  const samples = await scrape();
  assert.equal(samples['kept_tool_calls_total{tool="run_task",ok="true"}'], 1);
  assert.equal(samples['kept_tool_calls_total{tool="get_receipt",ok="false"}'], 1);
  assert.equal(samples['kept_tool_call_seconds_bucket{le="+Inf"}'], 3);
  assert.equal(samples.kept_plans_waiting, 1);
  assert.ok(samples.process_resident_memory_bytes > 1e6);

  const demo = await scrape({ demo: true });
  assert.deepEqual([demo.kept_tool_call_seconds_count, demo.kept_plans_waiting], [0, 0]);
});

test('with --log-format json, every line of the log is one object', async (t) => {
  const server = await Home.create(t).serve({ args: ['--log-format', 'json'] });
  const { receipt_id } = await ask(await server.connect(), 'check the disk');
  const lines = (await server.stop()).stderr.trimEnd().split('\n');
  const entries = lines.map((line) => JSON.parse(line));
  for (const { time, level } of entries) {
    assert.equal(new Date(time).toISOString(), time);
    assert.equal(level, 'info');
  }
  assert.ok(entries.some(({ message }) => message.includes(receipt_id)));
});
