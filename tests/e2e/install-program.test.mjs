// The program as a package leaves it: alone, with no Node and no checkout.
import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';

import { SLIP } from '../support/departure.mjs';
import { readText, readTree } from '../support/files.mjs';
import { approve, backUpPhotos, perform, PHOTOS, proven } from '../support/household.mjs';
import { Home, Server } from '../support/kept.mjs';
import { keptProgram, Process, projectRoot, run } from '../support/process.mjs';
import { Wire } from '../support/wire.mjs';

test('once installed, with nothing on its PATH, it runs all four skills', async (t) => {
  const home = Home.create(t);
  const install = await run(['cmake', '--install', dirname(keptProgram), '--prefix', home.root]);
  assert.equal(install.code, 0, install.stderr);
  const program = home.path('bin/kept');
  assert.ok(readText(home.root, 'share/systemd/user/kept.service').includes(`"${program}" serve`));
  assert.ok(!readText(program).includes(`${projectRoot}web`), 'it names no source folder');
  const env = { ...home.env, PATH: home.path('bin') };
  const started = new Process([program, 'serve', '--port', '0', '--json'], { cwd: '/', env });
  home.onClose(() => started.kill());
  const server = await Server.listening(home, started);

  const browser = new Wire(server);
  const files = [...(await browser.get('/')).text.matchAll(/(?:src|href)="\/?([\w.-]+)"/g)];
  assert.ok(files.some(([, name]) => name.endsWith('.js')));
  for (const [, name] of files) assert.equal((await browser.get(`/${name}`)).status, 200, name);

  const owner = await server.connect();
  await owner.call('grant_folder', { path: home.folder('Photos', PHOTOS) });
  await owner.call('grant_folder', { path: home.folder('Backup'), role: 'backup' });
  proven(await perform(owner, backUpPhotos));
  assert.deepEqual(readTree(home.path('Backup/Photos')), PHOTOS);

  const demo = await server.connect({ demo: true });
  proven(await approve(demo, await demo.call('draft_update', { changes: SLIP })));

  await demo.call('set_demo_scenario', { scenario: 'meeting_overrun' });
  proven(await approve(demo, await demo.call('propose_recovery_plan')));

  await demo.call('start_session', { consent: true, fixture: 'neon-corridor' });
  const seed = await demo.call('export_seed');
  proven(await demo.settled(seed));
  assert.ok(existsSync(seed.path));

  const asking = await Wire.to(server);
  const { json } = await asking.send('POST', '/api/say', { text: 'what do I need to know' });
  assert.deepEqual(json.calls, [{ tool: 'get_today', ok: true }]);
});

test("--version is the project's, and makes no data folder", async (t) => {
  const home = Home.create(t);
  const [, version] = /project\(kept VERSION (\S+)/.exec(readText(projectRoot, 'CMakeLists.txt'));
  const { code, stdout } = await home.run(['--version']);
  assert.deepEqual([code, stdout], [0, `kept ${version}\n`]);
  assert.ok(!existsSync(home.data));
});

/** Shell code that loads the script in $SCRIPT and prints what could follow the line in $LINE. */
const COMPLETERS = {
  bash: `source "$SCRIPT"; read -ra COMP_WORDS <<<"$LINE"; COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    _kept; printf '%s\n' "\${COMPREPLY[@]}"`,
  // Outside the line editor there is no compadd, so this one prints the words that fit.
  zsh: `compdef() { :; }; compadd() { print -l -- \${(M)@:#$words[CURRENT]*}; }; source $SCRIPT
    words=(\${=LINE}); CURRENT=$#words; _kept`,
  fish: 'source $SCRIPT; complete --do-complete $LINE',
};

for (const [shell, completer] of Object.entries(COMPLETERS)) {
  const isMissing = (await run([shell, '--version'])).code !== 0;
  const skip = isMissing && `${shell} is not installed`;
  test(`${shell} completes commands and their flags`, { skip }, async (t) => {
    const home = Home.create(t);
    const { stdout: script } = await home.run(['completion', shell]);
    if (shell === 'zsh') assert.match(script, /^#compdef kept\n/);
    const SCRIPT = home.path('completion');
    writeFileSync(SCRIPT, script);
    for (const [LINE, expected] of Object.entries({
      'kept recei': 'receipts',
      'kept token cre': 'create',
      'kept serve --port 80 --log': '--log-format',
      'kept --json token create --sco': '--scopes',
    })) {
      const options = { cwd: home.root, env: { ...home.env, SCRIPT, LINE } };
      const { stdout, stderr } = await run([shell, '-c', completer], options);
      assert.equal(stdout.trim(), expected, `${LINE}\n${stderr}`);
    }
  });
}
