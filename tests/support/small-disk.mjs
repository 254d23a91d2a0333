// A data folder on a disk that a test can fill: a small tmpfs, in a mount namespace of its own.
import { Process, run } from './process.mjs';

export const DISK_BYTES = 8 * 1024 * 1024;
const UNSHARE = ['unshare', '--map-root-user', '--mount'];

const canMount = (await run([...UNSHARE, 'mount', '-t', 'tmpfs', 'disk', '/tmp'])).code === 0;

/** The options of a test that needs it. */
export const needsSmallDisk = { skip: !canMount && 'this system allows no user namespaces' };

/** Gives the `wrapper` under which the data folder is on that disk, and a `filler` file there. */
export async function mountSmallDisk(home) {
  const mount = `mount -t tmpfs -o size=${DISK_BYTES},mode=700 disk "$0" && echo mounted && exec cat`;
  const holder = new Process([...UNSHARE, 'sh', '-c', mount, home.folder('data')]);
  home.onClose(() => holder.kill());
  await holder.printed('stdout', /mounted/);
  return {
    wrapper: ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'],
    filler: `/proc/${holder.pid}/root${home.data}/filler`,
  };
}
