// Private calendar links. Each is a secret, so they are routes rather than tools.
import { request } from './secrets-api';

export interface Feeds {
  feeds: { id: string; name: string; made_by: string; made_at: string }[];
}

export const readFeeds = () => request<Feeds>('feeds');
/** The address is given this once. */
export const createFeed = (name: string) => request<Feeds & { url: string }>('feeds', { name });
export const revokeFeed = (id: string) => request<Feeds>('feeds/remove', { id });
