import { ProtocolError } from '@modelcontextprotocol/client';
import { exchange, session } from '../kept/connection';
import { NotSent, refusalIn } from '../kept/failures';
import { Live } from '../kept/live';
import { call } from '../kept/tools';
import type { Library } from './types';

const isAnswer = (failure: unknown) => failure instanceof ProtocolError;

async function readLibrary(): Promise<Library> {
  const client = await session();
  if (!client) throw new NotSent();
  const read = () => client.readResource({ uri: 'kept://jam' });
  const { contents } = await exchange(client, read, isAnswer).catch((failure: unknown) => {
    throw isAnswer(failure) ? refusalIn(failure.data) : failure;
  });
  return JSON.parse(contents.map((part) => ('text' in part ? part.text : '')).join('')) as Library;
}

/** Followed on every page, as a cue or another device's recording may come at any time. */
export const library = new Live('jam', readLibrary);

export const jamWithId = (jamId: string) =>
  library.data.value?.jams.find(({ jam_id }) => jam_id === jamId);

export const stopListening = () => call('listen_to_keyboard', { on: false }).then(library.reload);

export const jamAddress = (jamId: string) => `#/jam/${jamId}`;
