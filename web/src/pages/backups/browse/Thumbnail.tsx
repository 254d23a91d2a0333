import { useState } from 'preact/hooks';
import { Icon, type IconName } from '../../../components/Icon';
import { thumbnailAddress } from '../../../kept/backups-api';
import type { Backup, BackupEntry } from '../../../kept/types';

const PHOTO = /\.(jpe?g|png|gif|webp|hei[cf]|avif|bmp|tiff?)$/i;
const FILM = /\.(mp4|m4v|mov|mkv|webm|avi|3gp|mts)$/i;

function iconOf({ type, path }: BackupEntry): IconName {
  if (type === 'folder' || type === 'link') return type;
  return PHOTO.test(path) ? 'photo' : FILM.test(path) ? 'play' : 'file';
}

/** The icon shows until a picture covers it, and stays if there is none. */
export function Thumbnail({ backup, entry }: { backup: Backup; entry: BackupEntry }) {
  const [isMissing, setMissing] = useState(false);
  const icon = iconOf(entry);
  const mayHaveOne = backup.is_there && (icon === 'photo' || icon === 'play') && !isMissing;
  return (
    <span class="thumbnail">
      <Icon name={icon} />
      {mayHaveOne && entry.sha256 && (
        <img
          alt=""
          loading="lazy"
          src={thumbnailAddress(backup.backup_id, entry.sha256)}
          onError={() => setMissing(true)}
        />
      )}
    </span>
  );
}
