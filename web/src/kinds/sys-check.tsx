import { Bar } from '../components/Bar';
import { Lines } from '../components/Lines';
import { duration } from '../text/quantities';
import type { Kind } from './kind';

export const sysCheck: Kind = {
  icon: 'gauge',
  recheckable: false,
  evidence: (facts) => {
    const percent = facts.number('used_percent');
    return (
      <>
        {percent !== undefined && <Bar label="Disk space used" fraction={percent / 100} />}
        <Lines
          lines={[
            ['Used', facts.size('used_bytes')],
            ['Free', facts.size('free_bytes')],
            ['Whole disk', facts.size('total_bytes')],
            ['Disk holding', facts.text('path') === '/' ? undefined : facts.place('path')],
          ]}
        />
      </>
    );
  },
  technical: (facts) => {
    const platform = facts.group('platform');
    const uptime = platform.number('uptime_seconds');
    return [
      [
        'System',
        ['system', 'release', 'machine']
          .map((key) => platform.text(key) ?? '')
          .join(' ')
          .trim(),
      ],
      ['Processors', platform.count('cpus')],
      ['Memory', platform.size('memory_bytes')],
      ['Switched on for', uptime === undefined ? undefined : duration(uptime * 1000)],
    ];
  },
};
