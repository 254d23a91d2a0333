import { Refused } from '../kept/failures';

/** Kept begins a refusal with the place of the bad value, as in "changes.deadline" must be… */
export function splitRefusal(text: string): { place: string; reason: string } | undefined {
  const [, place, reason] = /^[^"]*"([a-z_][\w.[\]]*)" (.*)$/s.exec(text) ?? [];
  return place && reason ? { place, reason } : undefined;
}

/** For a small form, where the place is plain to see and its name would only puzzle. */
export function inFamilyWords(failure: unknown): never {
  const refusal = failure instanceof Refused ? splitRefusal(failure.message) : undefined;
  throw refusal ? new Refused(`That ${refusal.reason}`) : failure;
}
