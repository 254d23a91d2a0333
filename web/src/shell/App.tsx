import { connectionState } from '../kept/connection';
import { household } from '../kept/household';
import { otherPersonsLink } from '../kept/sign-in';
import { LinkPage } from '../pages/link/LinkPage';
import { isRestarting } from '../pages/recover/restoring';
import { RestartingPage } from '../pages/recover/RestartingPage';
import { SignInPage, WaitingPage } from '../pages/sign-in/SignInPage';
import { SwitchPage } from '../pages/sign-in/SwitchPage';
import { route } from './router';
import { Shell } from './Shell';

export function App() {
  if (isRestarting.value) return <RestartingPage />;
  if (otherPersonsLink.value) return <SwitchPage />;
  if (connectionState.value === 'signed-out') return <SignInPage />;
  if (!household.data.value) return <WaitingPage />;
  const { page, item } = route.value;
  return page === 'link' && item ? <LinkPage key={item} id={item} /> : <Shell />;
}
