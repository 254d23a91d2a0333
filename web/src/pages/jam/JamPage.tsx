import './JamPage.css';
import { JamLibrary } from './JamLibrary';
import { OneJam } from './OneJam';

export function JamPage({ item }: { item?: string }) {
  return item ? <OneJam jamId={item} /> : <JamLibrary />;
}
