// An off-site address as the boxes of a form, and back.
import type { Whereabouts } from '../../../kept/backups-api';

export type PlaceKind = 'sftp' | 's3' | 'rclone' | 'folder';

export interface PlaceForm {
  kind: PlaceKind;
  /** With its port, if any. For rclone it is the remote. */
  server: string;
  /** The account's name, or the key's id. */
  user: string;
  /** Or the bucket. */
  folder: string;
  secret: string;
}

export const blankForm = (kind: PlaceKind): PlaceForm => ({
  kind,
  server: '',
  user: '',
  folder: '',
  secret: '',
});

export function whereaboutsOf({ kind, secret, ...typed }: PlaceForm): Whereabouts {
  const server = typed.server.trim().replace(/[/:]+$/, '');
  const [user, folder] = [typed.user.trim(), typed.folder.trim()];
  switch (kind) {
    case 'sftp': {
      const path = folder.startsWith('/') ? folder : `/~/${folder.replace(/^~\//, '')}`;
      const escaped = path.replaceAll(/[^/]+/g, encodeURIComponent);
      return { address: `sftp://${user}@${server.replace(/^sftp:\/\//, '')}${escaped}`, secret };
    }
    case 's3': {
      const origin = server.includes('://') ? server : `https://${server}`;
      return { address: `s3:${origin}/${folder}`, user, secret };
    }
    case 'rclone':
      return { address: `rclone:${server}:${folder}` };
    case 'folder':
      return { address: folder };
  }
}

const ADDRESSES: [PlaceKind, RegExp][] = [
  ['sftp', /^sftp:\/\/(?<user>[^/]*)@(?<server>[^/]*)(?:\/~\/)?(?<folder>.*)/],
  ['s3', /^s3:(?<server>(?:\w+:\/\/)?[^/]*)\/?(?<folder>.*)/],
  ['rclone', /^rclone:(?<server>[^:]*):?(?<folder>.*)/],
];

export function formOf({ address, user = '' }: Whereabouts): PlaceForm {
  for (const [kind, pattern] of ADDRESSES) {
    const parts = pattern.exec(address)?.groups;
    if (!parts) continue;
    const form = { ...blankForm(kind), user, ...parts };
    return kind === 'sftp' ? { ...form, folder: decodeURIComponent(form.folder) } : form;
  }
  return { ...blankForm('folder'), folder: address };
}
