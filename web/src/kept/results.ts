// Some tools answer in one of several states. These tell which.
import type { Reading, Today } from './departure-types';
import type { Result } from './schema';
import type { Plan, Receipt } from './types';

/** Steps that ran at once give a receipt, steps that wait give a plan, and a task may have both. */
export type TaskResult = Result<'run_task'>;

export const hasReceipt = <Answer extends object>(result: Answer): result is Answer & Receipt =>
  'receipt_id' in result && 'steps' in result;

export const hasPlan = <Answer extends object>(result: Answer): result is Answer & Plan =>
  'plan_id' in result && 'actions' in result;

export const hasMorning = (reading: Reading | undefined): reading is Today =>
  reading?.has_morning === true;
