import { Button } from '../components/Button';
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
  const handOver = (some: Today['jobs_left']) => ({
    small: true,
    unavailable: changer.busy || settling,
    onClick: () =>
      changer.apply({ edits: some.map(({ task, offer_to }) => ({ task, person: offer_to })) }),
  });
  return (
    <Section
      title="Jobs to hand over"
      lead="They are out of the plan until someone takes them on."
      action={
        jobs.length > 1 && can('report') && <Button {...handOver(jobs)}>Hand all over</Button>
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
            {can('report') && (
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
