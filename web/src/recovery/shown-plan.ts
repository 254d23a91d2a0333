import { signal } from '@preact/signals';

/** The plan that the person has just asked for, until the Delays page has brought it into view. */
export const planToShow = signal<string | undefined>(undefined);

export function showPlan(planId: string): void {
  planToShow.value = planId;
  location.hash = '#/delays';
}
