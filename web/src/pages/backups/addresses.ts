import { route, withQuery } from '../../shell/router';

/** A place in a backup. Without a run or a date it is the newest. */
export interface Spot {
  run?: number;
  date?: string;
  folder?: string;
  after?: string;
}

export const spotAddress = (backupId: number, spot: Spot = {}) =>
  withQuery(`#/backups/${String(backupId)}`, { ...spot });

export function currentSpot(): Spot {
  const { query } = route.value;
  const text = (name: string) => query.get(name) ?? undefined;
  return {
    run: Number(text('run')) || undefined,
    date: text('date'),
    folder: text('folder'),
    after: text('after'),
  };
}

export const RESULT = 'result';

/** Opens what came of a task, at an address that outlasts a reload and knows the way back. */
export function showResult({ receipt_id, plan_id }: { receipt_id?: string; plan_id?: string }) {
  location.hash = withQuery(`#/backups/${RESULT}`, {
    receipt: receipt_id,
    plan: receipt_id ? undefined : plan_id,
    from: route.value.item && location.hash,
  });
}
