// A card is handed the assistant's result, which may be abridged. The rest is only ever read:
// calling the same tool again could do the thing twice.
import { hasPlan } from '../kept/results';
import type { Plan } from '../kept/types';
import { callTool, type Shown } from './host';

export const isWaiting = ({ actions }: Plan) => actions.some(({ status }) => status === 'proposed');

async function readPlan({ plan_id }: Plan, speech: string): Promise<Shown | undefined> {
  const [plan] = (await callTool('list_plans', { plan_id })).plans;
  return plan && { ...plan, speech };
}

/** Goes only by the parts that are never left out. Undefined if the whole can't be read. */
export async function readWhole(part: Shown): Promise<Shown | undefined> {
  if (hasPlan(part) && isWaiting(part)) return readPlan(part, part.speech);
  if ('has_morning' in part) {
    const now = part.what_if ? part.now : undefined;
    return callTool('read_departure', { date: part.date, routine: part.routine?.id, now });
  }
  if ('budget' in part) return callTool('prepare_recovery_context', {});
  if ('options' in part) return callTool('find_pickup_options', {});
  // Of those that remain, only a change to the morning has a time zone.
  if ('time_zone' in part) return callTool('read_departure', {});
  if ('receipt_id' in part && part.receipt_id)
    return callTool('get_receipt', { receipt_id: part.receipt_id });
  if (hasPlan(part)) return readPlan(part, part.speech);
  if ('plans' in part) {
    const [first, ...others] = part.plans;
    return callTool('list_plans', others.length > 0 ? {} : { plan_id: first?.plan_id });
  }
  if ('near_misses' in part) return callTool('list_near_misses', { jam_id: part.jam_id });
  return undefined;
}
