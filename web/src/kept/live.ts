import { computed, signal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { connectionState, revisions, type Topic } from './connection';
import { failureText, Refused } from './failures';

/** A value read from Kept, and read again when a topic changes or the connection comes back. */
export class Live<T> {
  readonly data = signal<T | undefined>(undefined);
  /** Why the last read failed. A lost connection is for the shell to report, once. */
  readonly refusal = signal<string | undefined>(undefined);
  private loading = false;
  private requested = 0;
  private replaced = 0;

  constructor(
    private readonly topics: Topic | Topic[],
    private readonly load: () => Promise<T>,
  ) {}

  /** Returns a function that stops following. */
  follow(): () => void {
    const revision = computed(() =>
      connectionState.value === 'connected'
        ? [this.topics].flat().reduce((sum, topic) => sum + revisions[topic].value, 0)
        : undefined,
    );
    return revision.subscribe((value) => {
      if (value !== undefined) this.reload();
    });
  }

  /** Takes a newer value from a tool's result. A read that began earlier can't overwrite it. */
  readonly set = (value: T | undefined): void => {
    this.replaced++;
    this.data.value = value;
    this.refusal.value = undefined;
    if (this.loading) this.requested++;
  };

  /** A burst of changes costs one more read, not one each. */
  readonly reload = (): void => {
    this.requested++;
    if (!this.loading) void this.catchUp();
  };

  private async catchUp(): Promise<void> {
    this.loading = true;
    let served;
    do {
      served = this.requested;
      const replaced = this.replaced;
      try {
        const value = await this.load();
        if (replaced === this.replaced) this.data.value = value;
        this.refusal.value = undefined;
      } catch (failure) {
        if (failure instanceof Refused) this.refusal.value = failureText(failure);
        else if (connectionState.value === 'connected') this.refusal.value = "Kept didn't answer.";
      }
    } while (served !== this.requested && connectionState.value === 'connected');
    this.loading = false;
  }
}

/** A Live that lasts as long as the component. That needs a `key` if what it reads can change. */
export function useLive<T>(topics: Topic | Topic[], load: () => Promise<T>, initial?: T): Live<T> {
  const latestLoad = useRef(load);
  latestLoad.current = load;
  const live = useMemo(() => {
    const created = new Live(topics, () => latestLoad.current());
    created.set(initial);
    return created;
  }, [String(topics)]);
  useEffect(() => live.follow(), [live]);
  return live;
}

/** A Live whose question can change. The old answer stays, with its question, until the new one. */
export function useLiveFor<Asked, T>(
  topics: Topic | Topic[],
  asked: Asked,
  load: (asked: Asked) => Promise<T>,
): Live<{ asked: Asked; answer: T }> {
  const live = useLive(topics, () => load(asked).then((answer) => ({ asked, answer })));
  const question = JSON.stringify(asked);
  const lastQuestion = useRef(question);
  useEffect(() => {
    if (lastQuestion.current !== question) live.reload();
    lastQuestion.current = question;
  }, [question, live]);
  return live;
}
