import type { ReadonlySignal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import type { IconName } from '../components/Icon';
import { waitingCount } from '../kept/household';
import { AccessPage } from '../pages/access/AccessPage';
import { AskPage } from '../pages/ask/AskPage';
import { BoardPage } from '../pages/board/BoardPage';
import { FoldersPage } from '../pages/folders/FoldersPage';
import { MorningPage } from '../pages/morning/MorningPage';
import { ReceiptsPage } from '../pages/receipts/ReceiptsPage';
import { ReviewPage } from '../pages/review/ReviewPage';
import { RoutinePage } from '../pages/routine/RoutinePage';

export interface PageEntry {
  path: string;
  label: string;
  icon: IconName;
  /** `item` is the part of the address after the page's own. */
  view: FunctionComponent<{ item?: string }>;
  /** On a phone, the first four daily pages are tabs and all the others are under More. */
  group: 'daily' | 'household';
  waiting?: ReadonlySignal<number>;
}

/** A new page needs a folder under pages/ and a line here. The first is the home page. */
export const pages: PageEntry[] = [
  { path: 'ask', label: 'Ask', icon: 'ask', view: AskPage, group: 'daily' },
  { path: 'morning', label: 'Morning', icon: 'sunrise', view: MorningPage, group: 'daily' },
  {
    path: 'review',
    label: 'Review',
    icon: 'review',
    view: ReviewPage,
    group: 'daily',
    waiting: waitingCount,
  },
  { path: 'receipts', label: 'Receipts', icon: 'receipt', view: ReceiptsPage, group: 'daily' },
  { path: 'board', label: 'Kitchen board', icon: 'screen', view: BoardPage, group: 'daily' },
  { path: 'routine', label: 'Routine', icon: 'calendar', view: RoutinePage, group: 'household' },
  { path: 'folders', label: 'Folders', icon: 'folder', view: FoldersPage, group: 'household' },
  { path: 'access', label: 'Access', icon: 'key', view: AccessPage, group: 'household' },
];

export function pageAt(path: string): PageEntry | undefined {
  return path === '' ? pages[0] : pages.find((page) => page.path === path);
}
