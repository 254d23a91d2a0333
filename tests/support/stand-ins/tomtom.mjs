// A stand-in for TomTom's Routing API, version 1.
import { startStandIn } from './stand-in.mjs';

const KEY = 'tomtom-key-8Kd1';
const POINT = '(-?[\\d.]+),(-?[\\d.]+)';
const ROUTE = new RegExp(`^/routing/1/calculateRoute/${POINT}:${POINT}/json$`);

const failure = (status, code, message) => [
  status,
  { formatVersion: '0.0.12', detailedError: { code, message } },
];

/** Every route takes `minutes`, and `jamMinutes` more in traffic. With no `minutes` there is none. */
export async function startTomTom(t, minutes) {
  const answer = ({ url }) => {
    if (url.searchParams.get('key') !== KEY) return failure(403, 'Forbidden', 'Not authorized');
    if (!ROUTE.test(url.pathname)) return failure(400, 'BAD_INPUT', 'Invalid request');
    if (!tomtom.minutes) return failure(400, 'NO_ROUTE_FOUND', 'No route found');
    const jam = url.searchParams.get('traffic') === 'false' ? 0 : tomtom.jamMinutes;
    const summary = {
      lengthInMeters: 9000,
      travelTimeInSeconds: (tomtom.minutes + jam) * 60,
      trafficDelayInSeconds: jam * 60,
      noTrafficTravelTimeInSeconds: tomtom.minutes * 60,
    };
    return [200, { formatVersion: '0.0.12', routes: [{ summary, legs: [{ summary }] }] }];
  };
  const overLimit = failure(429, 'TooManyRequests', 'You have exceeded the permitted rate limit');
  const tomtom = await startStandIn(t, {
    kind: 'tomtom',
    name: 'TomTom',
    secret: KEY,
    overLimit,
    answer,
  });
  return Object.assign(tomtom, { minutes, jamMinutes: 0 });
}
