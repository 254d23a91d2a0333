import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Composer } from '../../components/Composer';
import { Failure } from '../../components/Notice';
import { can } from '../../kept/household';
import { useRequest } from '../../kept/use-request';
import { ReportDialog } from './ReportDialog';
import type { PartProps } from './use-recovery';

/** Plain words first, and a form for what the words didn't get across. */
export function WhatHappened({ context, report }: PartProps) {
  const sample = context.scenarios?.find(({ scenario }) => scenario === context.scenario)?.request;
  const [words, setWords] = useState(sample ?? '');
  const [choosing, setChoosing] = useState(false);
  const request = useRequest();
  if (!can('report')) return null;
  return (
    <div class="what-happened">
      <Composer
        label="What happened?"
        placeholder="“I'm stuck until 5:15”"
        submitLabel="Tell Kept"
        busy={request.busy}
        value={words}
        onChange={setWords}
        onSubmit={() => request.send(() => report({ request: words.trim() }))}
      />
      <Button small look="quiet" onClick={() => setChoosing(true)}>
        Pick from a list instead
      </Button>
      <Failure text={request.failure} />
      {choosing && (
        <ReportDialog
          context={context}
          report={(chosen) => report(chosen).then(request.clear)}
          onClose={() => setChoosing(false)}
        />
      )}
    </div>
  );
}
