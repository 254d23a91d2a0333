// The ways a request can fail. They differ in what the person may assume afterwards.

/** What a page may go by. It never goes by the words. */
export interface Grounds {
  code?: string;
  /** The argument at fault, such as `routine.tasks[2].minutes`. */
  place?: string;
  /** The two people, with the code `signed_in_as_another`. */
  signed_in_as?: string;
  link_for?: string;
}

/** Kept answered, and said no. The message is in family words. */
export class Refused extends Error {
  constructor(
    words: string,
    readonly grounds: Grounds = {},
  ) {
    super(words);
  }
}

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

/** Reads the error in a tool result's `_meta`, or the body of an HTTP error. */
export function refusalIn(error: unknown, Refusal = Refused): Refused {
  const { words, message, ...grounds } = (error ?? {}) as Grounds & {
    words?: string;
    message?: string;
  };
  return new Refusal(words ?? message ?? 'Kept refused that.', grounds);
}

/** A refused tool call's text is for assistants, so it is not shown. */
export const refusalOf = (result: { _meta?: Record<string, unknown> }) =>
  refusalIn(result._meta?.['kept/error']);

export const groundsOf = (failure: unknown): Grounds =>
  failure instanceof Refused ? failure.grounds : {};

export function failureText(failure: unknown): string {
  return failure instanceof Error ? failure.message : 'Something went wrong. Try again.';
}
