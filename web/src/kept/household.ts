// What every page shares: who is signed in, their folders, and what waits for a decision.
import { computed } from '@preact/signals';
import { keepTimeAs } from '../text/times';
import { connectionState } from './connection';
import { Live } from './live';
import { today } from './today';
import { call } from './tools';
import type { Scope } from './types';

export const household = new Live('household', () => call('get_household', {}));
export const waitingPlans = new Live('plans', async () => (await call('list_plans', {})).plans);

export const folders = computed(() => household.data.value?.folders ?? []);
export const role = computed(() => household.data.value?.you.role);
export const isDemo = computed(() => household.data.value?.demo ?? false);
export const waitingCount = computed(
  () =>
    (waitingPlans.data.value ?? [])
      .flatMap((plan) => plan.actions)
      .filter(({ status }) => status === 'proposed').length,
);

/** Only decides what to show. The server enforces scopes. */
export function can(scope: Scope): boolean {
  return household.data.value?.you.scopes.includes(scope) ?? false;
}

export function followHousehold(): void {
  household.follow();
  waitingPlans.follow();
  today.follow();
  household.data.subscribe(keepTimeAs);
  today.data.subscribe(keepTimeAs);
  connectionState.subscribe((state) => {
    if (state !== 'signed-out') return;
    household.set(undefined);
    waitingPlans.set(undefined);
    today.set(undefined);
  });
}
