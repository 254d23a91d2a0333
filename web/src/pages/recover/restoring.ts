// Sees a restored household through Kept's restart, which voids this browser's sign-in.
import { signal } from '@preact/signals';
import { recover, type Restored } from '../../kept/backups-api';
import { markSignedOut } from '../../kept/connection';
import { readSession } from '../../kept/secrets-api';
import { signIn } from '../../kept/sign-in';
import { recall, remember } from '../../kept/storage';
import { toBackups } from '../../shell/router';

const ASK_EVERY_MS = 400;

export const isRestarting = signal(false);

/** The old server may answer once more, but only the new one has forgotten this browser. */
async function untilRestarted(): Promise<void> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    const session = await readSession().catch(() => undefined);
    if (session?.signed_in === false) return;
  }
}

export async function restoreHousehold(from: Parameters<typeof recover>[0]): Promise<void> {
  const { sign_in, ...restored } = await recover(from);
  remember('restored', JSON.stringify(restored));
  isRestarting.value = true;
  markSignedOut();
  await untilRestarted();
  await signIn(sign_in, undefined, toBackups.href);
  isRestarting.value = false;
}

export function lastRestored(): Restored | undefined {
  const stored = recall('restored');
  return stored === undefined ? undefined : (JSON.parse(stored) as Restored);
}

export const forgetRestored = () => remember('restored', undefined);
