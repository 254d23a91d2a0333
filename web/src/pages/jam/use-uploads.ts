import { useSignal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { jamAddress } from '../../jam/library';
import { uploadJam } from '../../jam/routes';
import type { Jam } from '../../jam/types';
import { failureText } from '../../kept/failures';

interface Progress {
  /** From 0 to 1, while it is under way. */
  sent?: number;
  jam?: Jam;
  failure?: string;
}

export type Upload = Progress & { file: File };

/** Sends files one at a time, as Kept listens through each. Leaving the page stops the rest. */
export function useUploads(files: File[]) {
  const progress = useSignal(new Map<File, Progress>());
  const cancel = useMemo(() => new AbortController(), []);
  useEffect(() => () => cancel.abort(), []);
  const chosen = useRef(files);
  chosen.current = files;

  async function send(file: File) {
    const note = (now: Progress) => (progress.value = new Map(progress.value).set(file, now));
    note({ sent: 0 });
    try {
      const jam = await uploadJam(file, (sent) => note({ sent }), cancel.signal);
      note({ jam });
      if (chosen.current.length === 1) location.hash = jamAddress(jam.jam_id);
    } catch (failure) {
      note({ failure: failureText(failure) });
    }
  }

  return {
    uploads: files.map((file): Upload => ({ file, ...progress.value.get(file) })),
    /** Only those that were listed when the person agreed. */
    async sendRest() {
      for (const file of files)
        if (!progress.value.get(file)?.jam && !cancel.signal.aborted) await send(file);
    },
  };
}
