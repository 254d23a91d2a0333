import { Lines } from '../components/Lines';
import type { Kind } from './kind';

export const webCheck: Kind = {
  icon: 'globe',
  recheckable: false,
  evidence: (facts) => {
    const latency = facts.count('latency_ms');
    const found = facts.group('found');
    return (
      <Lines
        lines={[
          ['Address', facts.text('url')],
          [
            'Led to',
            facts.text('final_url') === facts.text('url') ? undefined : facts.text('final_url'),
          ],
          ['Status', facts.countIfAny('status')],
          ['Answered in', latency && `${latency} ms`],
          ['Size', facts.size('bytes')],
          [`Found on line ${found.count('line') ?? ''}`, found.text('excerpt')],
        ]}
      />
    );
  },
  technical: (facts) => [
    ['SHA-256 of the page', facts.text('sha256')],
    ['Redirects', facts.countIfAny('redirects')],
    ['Text found at byte', facts.group('found').count('offset')],
  ],
};
