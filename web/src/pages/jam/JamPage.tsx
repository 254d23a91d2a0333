import './JamPage.css';
import { JamLibrary } from './JamLibrary';
import { MoreLikeThis } from './MoreLikeThis';
import { OneJam } from './OneJam';

export function JamPage({ item }: { item?: string }) {
  if (item === 'like') return <MoreLikeThis />;
  return item ? <OneJam jamId={item} /> : <JamLibrary />;
}
