import { fileURLToPath } from 'node:url';

import { Process } from '../tests/support/process.mjs';

export const PEER_NAME = 'TypeScript SDK, echo';

/** Starts echo-server.mjs, giving { url, process }. It ends with `home` at the latest. */
export async function startPeer(home) {
  const script = fileURLToPath(new URL('echo-server.mjs', import.meta.url));
  const started = new Process([process.execPath, script]);
  home.onClose(() => started.kill());
  const [, url] = await started.printed('stdout', /^(http\S+)\n/);
  return { url, process: started };
}
