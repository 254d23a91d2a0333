// Seeded chance, so that a seed always gives the same jam.

export function dice(seed) {
  let count = Math.imul(seed, 0x2c1b3c6d);
  const next = () => {
    count = (count + 0x9e3779b9) | 0;
    const once = Math.imul(count ^ (count >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return ((twice ^ (twice >>> 16)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + (high - low) * next();
  const whole = (low, high) => Math.floor(between(low, high + 1));
  return {
    between,
    whole,
    chance: (odds) => next() < odds,
    pick: (items) => items[whole(0, items.length - 1)],
    /** Bell-shaped around zero, with this standard deviation. */
    spread: (deviation) => (next() + next() + next() - 1.5) * 2 * deviation,
    shuffled: (items) => items.map((item) => [next(), item]).sort(([a], [b]) => a - b).map(([, item]) => item),
  };
}
