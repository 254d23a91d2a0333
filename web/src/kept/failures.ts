// The ways a request can fail. They differ in what the person may assume afterwards.

/** Kept answered, and said no. */
export class Refused extends Error {}

/** Kept said no for now: the same request may work in a moment. */
export class TooMany extends Refused {}

/** The request never left: nothing happened. */
export class NotSent extends Error {
  constructor() {
    super("That didn't reach Kept, so nothing was done. Try again once it's connected.");
  }
}

/** The request left and no answer came: it may or may not have happened. */
export class Unanswered extends Error {
  constructor() {
    super("Kept didn't answer, so that may not have arrived. Check before trying again.");
  }
}

export function failureText(failure: unknown): string {
  return failure instanceof Error ? failure.message : 'Something went wrong. Try again.';
}
