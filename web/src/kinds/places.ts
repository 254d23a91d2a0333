import { folders } from '../kept/household';

const OFF_SITE_PREFIX = 'restic:';

const isWithin = (path: string, folder: string) => `${path}/`.startsWith(`${folder}/`);

/** "/media/tom/USB/Photos" becomes "USB › Photos". A path outside the granted folders stays. */
export function placeName(path: string, offSiteName = 'An off-site place'): string {
  if (path.startsWith(OFF_SITE_PREFIX)) return offSiteName;
  const [nearest] = folders.value
    .flatMap(({ name, path: root }) => (root && isWithin(path, root) ? [{ name, path: root }] : []))
    .sort((one, other) => other.path.length - one.path.length);
  if (!nearest) return path;
  return [nearest.name, ...path.slice(nearest.path.length).split('/').filter(Boolean)].join(' › ');
}
