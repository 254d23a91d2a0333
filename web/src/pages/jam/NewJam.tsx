import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { recording } from '../../jam/recorder';
import { RecordButton } from './RecordButton';
import { UploadDialog } from './UploadDialog';

const ACCEPTED = 'audio/*,.wav,.flac,.mp3,.ogg,.opus,.m4a,.webm,.mid,.midi,.rmi';

export function NewJam() {
  const [file, setFile] = useState<File>();
  const picker = useRef<HTMLInputElement>(null);
  const dragging = useDrop((dropped) => setFile((chosen) => chosen ?? dropped));
  return (
    <div class={dragging ? 'new-jam new-jam-dragging' : 'new-jam'}>
      <div class="card padded">
        <h2>Play now</h2>
        <p class="small soft">
          {recording.value
            ? 'A jam is being recorded. Stop it to start another.'
            : 'Into the microphone, or on a MIDI keyboard. It stays in the house.'}
        </p>
        <RecordButton />
      </div>
      <div class="card padded">
        <h2>Drop in a recording</h2>
        <p class="small soft">A voice memo, WAV, FLAC, MP3, Ogg, M4A, WebM or MIDI file.</p>
        <Button icon="up" onClick={() => picker.current?.click()}>
          Choose a file
        </Button>
        <input
          ref={picker}
          type="file"
          accept={ACCEPTED}
          hidden
          onChange={({ currentTarget: input }) => {
            setFile(input.files?.[0]);
            input.value = '';
          }}
        />
      </div>
      {file && <UploadDialog file={file} onClose={() => setFile(undefined)} />}
    </div>
  );
}

/** The whole window takes a file, as a near miss of the box would make the browser open it. */
function useDrop(onFile: (file: File | undefined) => void): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(event.type === 'dragover');
      if (event.type === 'drop') onFile(event.dataTransfer.files[0]);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, follow, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return dragging;
}
