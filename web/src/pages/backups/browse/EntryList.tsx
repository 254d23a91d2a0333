import { Icon } from '../../../components/Icon';
import { Name } from '../../../components/Name';
import { Tag } from '../../../components/Notice';
import type { Backup, BackupEntry } from '../../../kept/types';
import { size } from '../../../text/quantities';
import { day } from '../../../text/times';
import { capitalised, joined, lastName, visible } from '../../../text/words';
import { Thumbnail } from './Thumbnail';

interface Props {
  label: string;
  backup: Backup;
  entries: BackupEntry[];
  ticked: BackupEntry[];
  /** Where a folder opens. Without it the entries are from all over, and show their whole paths. */
  addressOf?: (folderId: string) => string;
  onTicked: (ticked: BackupEntry[]) => void;
}

export function EntryList({ label, backup, entries, ticked, addressOf, onTicked }: Props) {
  return (
    <ul class="rows card" aria-label={label}>
      {entries.map((entry) => {
        const { id, path, type, modified, became } = entry;
        const name = addressOf ? lastName(path) : path;
        const others = ticked.filter((other) => other.id !== id);
        const isTicked = others.length < ticked.length;
        const box = (
          <input
            type="checkbox"
            aria-label={visible(name)}
            checked={isTicked}
            onChange={() => onTicked(isTicked ? others : [...others, entry])}
          />
        );
        const about = (
          <>
            <Thumbnail key={entry.sha256} backup={backup} entry={entry} />
            <span class="held-name">
              <Name text={name} />
              {modified && (
                <span class="small soft">{joined(size(entry.bytes), day(modified))}</span>
              )}
            </span>
            {became && (
              <Tag tone={became === 'renamed' ? 'quiet' : 'caution'}>
                {capitalised(became)}
                {addressOf && ' since'}
              </Tag>
            )}
          </>
        );
        return type === 'folder' && addressOf ? (
          <li key={id} class="held">
            <label class="held-box">{box}</label>
            <a class="held-about" href={addressOf(id)}>
              {about}
              <Icon name="forward" />
            </a>
          </li>
        ) : (
          <li key={id}>
            <label class="held">
              <span class="held-box">{box}</span>
              <span class="held-about">{about}</span>
            </label>
          </li>
        );
      })}
    </ul>
  );
}
