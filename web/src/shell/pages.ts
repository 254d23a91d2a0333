import type { ReadonlySignal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import type { IconName } from '../components/Icon';
import { role, waitingCount } from '../kept/household';
import type { MemberRole } from '../kept/types';
import { AccessPage } from '../pages/access/AccessPage';
import { AskPage } from '../pages/ask/AskPage';
import { AssistantsPage } from '../pages/assistants/AssistantsPage';
import { BackupsPage } from '../pages/backups/BackupsPage';
import { BoardPage } from '../pages/board/BoardPage';
import { ConnectionsPage } from '../pages/connections/ConnectionsPage';
import { ControlRoomPage } from '../pages/control/ControlRoomPage';
import { LogsPage } from '../pages/control/LogsPage';
import { DelaysPage } from '../pages/delays/DelaysPage';
import { FoldersPage } from '../pages/folders/FoldersPage';
import { JamPage } from '../pages/jam/JamPage';
import { MorningPage } from '../pages/morning/MorningPage';
import { PhotosPage } from '../pages/photos/PhotosPage';
import { PreferencesPage } from '../pages/preferences/PreferencesPage';
import { ReceiptsPage } from '../pages/receipts/ReceiptsPage';
import { RecoverPage } from '../pages/recover/RecoverPage';
import { ReviewPage } from '../pages/review/ReviewPage';
import { RoutinePage } from '../pages/routine/RoutinePage';
import { SettingsPage } from '../pages/settings/SettingsPage';
import { SetupPage } from '../pages/setup/SetupPage';
import { TodayPage } from '../pages/today/TodayPage';
import { VoicePage } from '../pages/voice/VoicePage';
import { WeekPage } from '../pages/week/WeekPage';
import { route } from './router';

export interface PageEntry {
  path: string;
  label: string;
  /** Puts it in the navigation. A page without one is reached from a sibling, or Settings. */
  icon?: IconName;
  /** `item` is the part of the address after the page's own. */
  view: FunctionComponent<{ item?: string }>;
  /** Who is shown it, besides adults. The server decides what each may do. */
  alsoFor?: MemberRole[];
  /** Who may open one of its items, but not the page. The server gives them only their own. */
  itemsFor?: MemberRole[];
  /** A spoken reply never leads away from it. */
  staysPut?: boolean;
  waiting?: ReadonlySignal<number>;
}

/** A new page needs a folder under pages/ and a line here. */
export const pages: PageEntry[] = [
  { path: 'today', label: 'Today', icon: 'home', view: TodayPage },
  { path: 'week', label: 'Week', icon: 'calendar', view: WeekPage, alsoFor: ['child', 'screen'] },
  { path: 'morning', label: 'Morning', icon: 'sunrise', view: MorningPage },
  {
    path: 'review',
    label: 'Review',
    icon: 'review',
    view: ReviewPage,
    itemsFor: ['child'],
    waiting: waitingCount,
  },
  { path: 'ask', label: 'Chores', icon: 'tidy', view: AskPage },
  { path: 'backups', label: 'Backups', icon: 'disk', view: BackupsPage },
  { path: 'photos', label: 'Add photos', icon: 'photo', view: PhotosPage, staysPut: true },
  {
    path: 'board',
    label: 'Kitchen board',
    icon: 'screen',
    view: BoardPage,
    alsoFor: ['child', 'screen'],
    staysPut: true,
  },
  { path: 'jam', label: 'Jam', icon: 'music', view: JamPage, alsoFor: ['child'] },
  { path: 'settings', label: 'Settings', icon: 'sliders', view: SettingsPage },
  { path: 'delays', label: 'Delays', view: DelaysPage },
  { path: 'receipts', label: 'Receipts', view: ReceiptsPage, itemsFor: ['child'] },
  { path: 'setup', label: 'Setting up', view: SetupPage, staysPut: true },
  { path: 'recover', label: 'Restore from a backup', view: RecoverPage, staysPut: true },
  { path: 'routine', label: 'Routine', view: RoutinePage },
  { path: 'connections', label: 'Connections', view: ConnectionsPage },
  { path: 'folders', label: 'Folders', view: FoldersPage },
  { path: 'access', label: 'Access', view: AccessPage },
  { path: 'assistants', label: 'Assistants', view: AssistantsPage },
  { path: 'voice', label: 'Voice', view: VoicePage },
  { path: 'preferences', label: 'Preferences', view: PreferencesPage },
  { path: 'control', label: 'Control Room', view: ControlRoomPage },
  { path: 'logs', label: 'Logs', view: LogsPage },
];

export const mayOpen = ({ alsoFor }: PageEntry) =>
  role.value === 'adult' || Boolean(alsoFor?.some((other) => other === role.value));

export const mayOpenItem = (page: PageEntry) =>
  mayOpen(page) || Boolean(page.itemsFor?.some((other) => other === role.value));

export function pageAt(path: string): PageEntry | undefined {
  const home = role.value === 'adult' ? 'today' : 'board';
  return pages.find((page) => page.path === (path || home));
}

export const currentPage = () => pageAt(route.value.page);
