import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { recording } from '../../jam/recorder';
import { RecordButton } from './RecordButton';
import { UploadDialog } from './UploadDialog';

const ACCEPTED =
  'audio/*,.wav,.flac,.mp3,.ogg,.opus,.m4a,.aac,.amr,.caf,.aif,.aiff,.webm,.mid,.midi,.rmi';

const isSameAs = (file: File) => (other: File) =>
  file.name === other.name && file.size === other.size && file.lastModified === other.lastModified;

export function NewJam() {
  const [files, setFiles] = useState<File[]>([]);
  const picker = useRef<HTMLInputElement>(null);
  const add = (more: File[]) =>
    setFiles((known) => [...known, ...more.filter((file) => !known.some(isSameAs(file)))]);
  const dragging = useDrop(add);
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
        <h2>Drop in recordings</h2>
        <p class="small soft">Voice memos, or WAV, FLAC, MP3, Ogg, M4A, WebM or MIDI files.</p>
        <Button icon="up" onClick={() => picker.current?.click()}>
          Choose files
        </Button>
        <input
          ref={picker}
          type="file"
          accept={ACCEPTED}
          multiple
          hidden
          onChange={({ currentTarget: input }) => {
            add([...(input.files ?? [])]);
            input.value = '';
          }}
        />
      </div>
      {files.length > 0 && <UploadDialog files={files} onClose={() => setFiles([])} />}
    </div>
  );
}

/** The whole window takes files, as a near miss of the box would make the browser open it. */
function useDrop(onFiles: (files: File[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(event.type === 'dragover');
      if (event.type === 'drop') onFiles([...event.dataTransfer.files]);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, follow, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return dragging;
}
