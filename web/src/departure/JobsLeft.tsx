import { Button } from '../components/Button';
import { Tag } from '../components/Notice';
import { Section } from '../components/Page';
import { Row, Rows } from '../components/Rows';
import type { Today } from '../kept/departure-types';
import { can } from '../kept/household';
import { nameOf } from './outlook';
import type { PartProps } from './part';
import { useSettling } from './use-settling';

/** What someone who is away, or has left, would have done for the others. */
export function JobsLeft({ today, changer }: PartProps) {
  const jobs = today.jobs_left;
  const settling = useSettling(jobs.map(({ task, offer_to }) => task + offer_to).join());
  if (jobs.length === 0) return null;
  const offered = jobs.filter(({ offer_to }) => offer_to);
  const handOver = (some: Today['jobs_left']) => ({
    small: true,
    unavailable: changer.busy || settling,
    onClick: () =>
      changer.apply({ edits: some.map(({ task, offer_to }) => ({ task, person: offer_to })) }),
  });
  return (
    <Section
      title={offered.length > 0 ? 'Jobs to hand over' : 'Jobs left undone'}
      lead={
        offered.length > 0
          ? 'They are out of the plan until someone takes them on.'
          : 'Nobody who is here can take them on, so they are out of the plan.'
      }
      action={
        offered.length > 1 &&
        can('report') && (
          <Button {...handOver(offered)}>
            {offered.length < jobs.length ? `Hand ${String(offered.length)} over` : 'Hand all over'}
          </Button>
        )
      }
    >
      <Rows>
        {jobs.map((job) => (
          <Row
            key={job.task}
            icon="person"
            title={job.label}
            detail={`${nameOf(job.was)} ${today.gone.includes(job.was) ? 'has left' : "can't do it"}`}
          >
            {!job.offer_to && <Tag tone="caution">Left undone</Tag>}
            {job.offer_to && can('report') && (
              <Button {...handOver([job])} label={`Give to ${nameOf(job.offer_to)}: ${job.label}`}>
                Give to {nameOf(job.offer_to)}
              </Button>
            )}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
