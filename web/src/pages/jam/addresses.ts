// Addresses that name a stretch of a jam, so that Back and a reload return to it.
import { jamAddress } from '../../jam/library';
import type { Found, Idea, Span } from '../../jam/types';
import { route, withQuery } from '../../shell/router';

export type Stretch = Pick<Found, 'jam_id' | 'id' | 'from' | 'to'>;

export const stretchAddress = ({ jam_id, id, from, to }: Stretch) =>
  withQuery(jamAddress(jam_id), { id, from, to });

export const likeAddress = ({ jam_id, id, from, to }: Stretch) =>
  withQuery('#/jam/like', { jam: jam_id, id, from, to });

export function stretchInAddress(): (Pick<Idea, 'id'> & Span) | undefined {
  const { query } = route.value;
  const [id, from, to] = [query.get('id'), Number(query.get('from')), Number(query.get('to'))];
  return id && from < to ? { id, from, to } : undefined;
}
