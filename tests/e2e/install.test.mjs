// The scripts' install step, on make-believe machines whose commands only say how they were run.
import assert from 'node:assert/strict';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { Home } from '../support/kept.mjs';
import { projectRoot, run } from '../support/process.mjs';

const reporting = (name) => `echo "RAN ${name} $*" >&2`;

const LINUX = { uname: 'echo Linux', cmake: '' };
const DEBIAN_12 = {
  ...LINUX,
  'apt-get': reporting('apt-get'),
  'apt-cache': 'exit 100',
  'dpkg-query': 'case "$*" in *libssl-dev) echo "ii " ;; *) exit 1 ;; esac',
  sudo: `${reporting('sudo')}; "$@"`,
};

/** Asks for `needs` on a machine that has only `commands` ({ name: shell code }). */
function install(t, commands, needs) {
  const bin = Home.create(t).folder('bin');
  for (const name of ['dirname', 'env', 'grep']) symlinkSync(`/usr/bin/${name}`, join(bin, name));
  for (const [name, code] of Object.entries(commands)) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${code}\n`, { mode: 0o755 });
  }
  const script = 'set -euo pipefail; source scripts/lib/install.sh; install_packages "$@"';
  const command = ['/bin/bash', '--norc', '-c', script, 'install', ...needs];
  return run(command, { cwd: projectRoot, env: { PATH: bin } });
}

const PRESENT = ['cmake=cmake', 'libssl-dev=<openssl/evp.h>'];
const ABSENT = ['ninja-build=ninja', 'libboost-url-dev=<boost/url.hpp>'];

test('with nothing missing, nothing is run or said', async (t) => {
  const { code, stderr } = await install(t, DEBIAN_12, PRESENT);
  assert.deepEqual({ code, stderr }, { code: 0, stderr: '' });
});

test('only what is missing is named and installed, with sudo unless root', async (t) => {
  const { code, stderr } = await install(t, DEBIAN_12, [...PRESENT, ...ABSENT]);
  assert.equal(code, 0, stderr);
  const packages = 'ninja-build libboost1.81-dev libboost-url1.81-dev';
  assert.ok(stderr.includes(`Installing: ${packages}\n`), stderr);
  assert.match(stderr, new RegExp(`^RAN apt-get install( -\\S+)* ${packages}$`, 'm'));
  assert.equal(stderr.includes('RAN sudo'), process.getuid() !== 0);
});

test("where the distribution's own Boost is new enough, that one is installed", async (t) => {
  const { stderr } = await install(
    t,
    { ...DEBIAN_12, 'apt-cache': 'echo "Version: 1.83"' },
    ABSENT,
  );
  assert.match(stderr, /Installing: ninja-build libboost-dev libboost-url-dev\n/);
});

test('a Linux without apt is told what to install', async (t) => {
  const { code, stderr } = await install(t, LINUX, ['cmake=cmake', ...ABSENT]);
  assert.equal(code, 1);
  assert.match(stderr, /ninja-build.*\n.*boost\/url\.hpp/);
  assert.doesNotMatch(stderr, /cmake/);
});

test('another system is told that Kept is Linux only', async (t) => {
  const { code, stderr } = await install(t, { uname: 'echo Darwin' }, PRESENT);
  assert.equal(code, 1);
  assert.match(stderr, /Linux only/);
});
