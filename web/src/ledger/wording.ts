// The ledger's states in family words. Only what Kept has verified is ever called proven.
import type { IconName } from '../components/Icon';
import type { Tone } from '../components/Notice';
import type { Receipt, Route, Status, Verdict } from '../kept/types';

export interface Standing {
  label: string;
  tone: Tone;
  icon: IconName;
}

const proven: Standing = { label: 'Done and proven', tone: 'good', icon: 'check' };
const unproven: Standing = { label: 'Done, not proven', tone: 'caution', icon: 'exclaim' };
const failed: Standing = { label: 'Failed', tone: 'bad', icon: 'cross' };
const declined: Standing = { label: 'Declined', tone: 'quiet', icon: 'dash' };
const working: Standing = { label: 'Working', tone: 'quiet', icon: 'spinner' };
const undone: Standing = { label: 'Undone', tone: 'quiet', icon: 'undo' };
const altered: Standing = { label: 'Altered, not to be trusted', tone: 'bad', icon: 'exclaim' };

export const statuses: Record<Status, Standing> = {
  proposed: { label: 'Needs approval', tone: 'caution', icon: 'clock' },
  approved: { label: 'Waiting its turn', tone: 'quiet', icon: 'clock' },
  executing: working,
  executed: { ...working, label: 'Checking' },
  verified: proven,
  unverified: unproven,
  waiting: { label: 'Waiting for an answer', tone: 'caution', icon: 'clock' },
  failed,
  interrupted: { label: 'Stopped part-way', tone: 'bad', icon: 'stop' },
  stale: { label: 'Out of date', tone: 'quiet', icon: 'clock' },
  declined,
};

/** Of an action in a plan, or of its step on a receipt. */
export const standingOfAction = (action: { status: Status; undone?: boolean }) =>
  action.undone ? undone : statuses[action.status];

export const verdicts: Record<Verdict, Standing> = {
  'done-and-proven': proven,
  'done-unverified': unproven,
  failed,
  declined,
  running: working,
};

export function standingOf(receipt: Receipt): Standing {
  if (receipt.tampered) return altered;
  if (receipt.steps.length > 0 && receipt.steps.every((step) => step.undone)) return undone;
  const interrupted =
    receipt.verdict === 'failed' && receipt.steps.some(({ status }) => status === 'interrupted');
  return interrupted ? statuses.interrupted : verdicts[receipt.verdict];
}

const routes: Record<Exclude<Route, 'not-needed'>, string> = {
  web: 'in the web app',
  shell: 'on the command line',
  assistant: 'passed on by an assistant',
  'assistant-confirmed': 'confirmed on an assistant',
  phone: 'from their phone',
  rule: 'by a standing rule',
};

export function decisionOf({
  approval,
  verdict,
}: Receipt): [label: string, value: string | undefined] {
  if (!approval) return ['Approval', undefined];
  if (approval.route === 'not-needed') return ['Approval', 'Not needed'];
  return [
    verdict === 'declined' ? 'Declined by' : 'Approved by',
    `${approval.by}, ${routes[approval.route]}`,
  ];
}

export function plannerOf({ planner }: Receipt): string | undefined {
  return planner === 'rules' ? "Kept's own rules" : planner && `A ${planner}`;
}
