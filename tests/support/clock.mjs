// A wall clock that stands where the test puts it, through libfaketime.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, renameSync, writeFileSync } from 'node:fs';

function findLibrary() {
  const folders = [
    '/usr/lib',
    '/usr/lib64',
    ...readdirSync('/usr/lib').map((name) => `/usr/lib/${name}`),
  ];
  const found = folders.map((folder) => `${folder}/faketime/libfaketimeMT.so.1`).find(existsSync);
  assert.ok(found, 'libfaketime is missing: scripts/test installs it');
  return found;
}

/**
 * Everything that `home` starts from now on is in `zone`, at `time` ("2026-10-20 14:50").
 * Returns a function that sets another time.
 */
export function fakeClock(home, zone, time) {
  const file = home.path('clock');
  const set = (now) => {
    writeFileSync(`${file}.next`, `${now}:00\n`);
    renameSync(`${file}.next`, file);
  };
  set(time);
  Object.assign(home.env, {
    TZ: zone,
    LD_PRELOAD: findLibrary(),
    FAKETIME_TIMESTAMP_FILE: file,
    FAKETIME_NO_CACHE: '1',
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
    NO_FAKE_STAT: '1',
  });
  return set;
}
