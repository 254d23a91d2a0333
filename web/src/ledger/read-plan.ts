import { Refused } from '../kept/failures';
import { call } from '../kept/tools';
import type { Plan } from '../kept/types';

export async function readPlan(plan_id: string): Promise<Plan> {
  const [plan] = (await call('list_plans', { plan_id })).plans;
  if (!plan) throw new Refused('Kept has no such request. Check the link.');
  return plan;
}
