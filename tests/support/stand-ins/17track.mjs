// A stand-in for 17TRACK's API, version 2.4, whose refusals come inside an HTTP 200.
import { startStandIn } from './stand-in.mjs';

const KEY = '17track-key-9Pz3';
const MOST_NUMBERS = 40;
const QUOTA = 100;

const failure = (status, code, message) => [
  status,
  { code: status === 200 ? 0 : status, data: { errors: [{ code, message }] } },
];
const rejected = (code, message) => ({ error: { code, message } });

/** Knows one parcel, { number, from, to }: its delivery window, which the test may change. */
export async function start17Track(t, parcel) {
  const registered = new Set();
  const endpoints = {
    register(number) {
      if (number !== parcel.number) return rejected(-18019903, 'Carrier cannot be detected.');
      if (registered.has(number)) return rejected(-18019901, 'It has been registered.');
      registered.add(number);
      return { carrier: 11031 };
    },
    gettrackinfo(number) {
      if (!registered.has(number)) return rejected(-18019902, 'It is not registered.');
      const { from, to } = parcel;
      return {
        track_info: {
          latest_status: { status: 'OutForDelivery', sub_status: 'OutForDelivery_Other' },
          time_metrics: { estimated_delivery_date: { source: 'Official', from, to } },
        },
      };
    },
  };
  const answer = ({ method, url, headers, body }) => {
    if (headers['17token'] !== KEY) return failure(401, -18010002, 'Invalid security key.');
    const name = method === 'POST' && url.pathname.replace('/track/v2.4/', '');
    if (name === 'getquota') {
      return [
        200,
        { code: 0, data: { quota_total: QUOTA, quota_remain: QUOTA - registered.size } },
      ];
    }
    if (!(name in endpoints)) return failure(404, 404, 'Not found.');
    if (!Array.isArray(body) || body.length > MOST_NUMBERS)
      return failure(200, -18010013, 'Invalid data.');
    const all = body.map(({ number }) => ({ number, ...endpoints[name](number) }));
    const data = {
      accepted: all.filter(({ error }) => !error),
      rejected: all.filter(({ error }) => error),
    };
    return [200, { code: 0, data }];
  };
  const overLimit = failure(429, 429, 'Too many requests.');
  return startStandIn(t, { kind: '17track', name: '17TRACK', secret: KEY, overLimit, answer });
}
