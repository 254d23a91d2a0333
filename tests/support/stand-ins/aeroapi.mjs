// A stand-in for FlightAware's AeroAPI, version 4.
import { startStandIn } from './stand-in.mjs';

const KEY = 'aeroapi-key-2Lm6';
const DAY_MINUTES = 24 * 60;

const failure = (status, reason, title) => [status, { title, reason, detail: title, status }];

const later = (time, minutes) =>
  new Date(Date.parse(time) + minutes * 60_000).toISOString().replace('.000', '');

function legOf({ ident, out, in: arrives }, { days = 0, lateMinutes = 0, cancelled = false }) {
  const shift = days * DAY_MINUTES;
  return {
    ident,
    fa_flight_id: `${ident}-${later(out, shift)}`,
    scheduled_out: later(out, shift),
    estimated_out: later(out, shift + lateMinutes),
    actual_out: null,
    scheduled_in: later(arrives, shift),
    estimated_in: later(arrives, shift + lateMinutes),
    actual_in: null,
    departure_delay: lateMinutes * 60,
    arrival_delay: lateMinutes * 60,
    cancelled,
    diverted: false,
    status: cancelled ? 'Cancelled' : 'Scheduled',
  };
}

/** Knows one daily flight, { ident, out, in }. Set `lateMinutes` or `cancelled` for that day's. */
export async function startAeroApi(t, flight) {
  const answer = ({ url, headers }) => {
    if (headers['x-apikey'] !== KEY) return failure(401, 'INVALID_API_KEY', 'Invalid API key');
    if (url.pathname === '/aeroapi/account/usage') return [200, { total_calls: 0, total_cost: 0 }];
    const [, ident] = /^\/aeroapi\/flights\/(\w+)$/.exec(url.pathname) ?? [];
    if (!ident) return failure(404, 'NOT_FOUND', 'Not found');
    const start = url.searchParams.get('start') ?? '0';
    const end = url.searchParams.get('end') ?? '9';
    const flights = [{ days: 1 }, aeroapi, { days: -1 }]
      .map((state) => legOf(flight, state))
      .filter(
        (leg) => leg.ident === ident && leg.scheduled_out >= start && leg.scheduled_out < end,
      );
    return [200, { links: null, num_pages: 1, flights }];
  };
  const overLimit = failure(429, 'RATE_LIMIT_ERROR', 'Rate limit exceeded');
  const aeroapi = await startStandIn(t, {
    kind: 'aeroapi',
    name: 'AeroAPI',
    secret: KEY,
    overLimit,
    answer,
  });
  return aeroapi;
}
