import { connectionState } from '../kept/connection';
import { household } from '../kept/household';
import { SignInPage, WaitingPage } from '../pages/sign-in/SignInPage';
import { Shell } from './Shell';

export function App() {
  if (connectionState.value === 'signed-out') return <SignInPage />;
  return household.data.value ? <Shell /> : <WaitingPage />;
}
