import type { ComponentChildren } from 'preact';
import type { IconName } from '../components/Icon';
import type { Line } from '../components/Lines';
import type { Tone } from '../components/Notice';
import type { ActionRef } from '../kept/tools';
import type { Step } from '../kept/types';
import type { Facts } from './facts';

/** One file, move or other item, as a row. */
export interface EntryView {
  name: string;
  /** Where it goes, for a move. */
  to?: string;
  amount?: string;
  /** A heading over this entry and the like ones after it. */
  group?: string;
  state?: { label: string; tone: Tone };
  /** Shown when the row is opened: hashes, mostly. */
  detail?: Line[];
}

/** How one kind of action is shown. Whatever a kind leaves out is shown generically. */
export interface Kind {
  icon: IconName;
  /** Tells apart the actions of one plan, which share its task. */
  headline?: (preview: Facts) => string | undefined;
  /** What will change, for the person who decides. */
  preview?: (facts: Facts) => ComponentChildren;
  /** What happened, in family words. */
  evidence?: (facts: Facts) => ComponentChildren;
  /** Hashes and methods, one tap further in. */
  technical?: (facts: Facts) => Line[];
  entry?: (entry: Facts) => EntryView;
  entriesTitle?: string;
  /** Whether the entries are what was asked for, and so belong on the short receipt too. */
  entriesAreTheAnswer?: boolean;
  /** Whether the full receipt repeats the preview, as the evidence alone shows no before. */
  previewOnReceipt?: boolean;
  /** The button that carries on with what failed or stopped, and what to expect of it. */
  finishLabel?: string;
  finishHint?: string;
  /** What to expect after tapping Undo. */
  undoHint?: string;
  /** Whether looking at the world again can say anything about the old result. */
  recheckable?: boolean;
  /** What a person can do about a decided action, beyond undoing or finishing it. */
  nextSteps?: (action: ActionRef, step: Step) => ComponentChildren;
  /** Where to ask again once it has lapsed. */
  askAt?: string;
}
