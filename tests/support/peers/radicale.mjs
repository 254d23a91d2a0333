// A real CalDAV server, and a way to use it as another calendar app would.
import assert from 'node:assert/strict';

import { writeTree } from '../files.mjs';
import { launch, LOOPBACK } from './launch.mjs';

const USER = 'family';
const SECRET = 'caldav-password-7Hq2';

const configuration = (folder, port) => `
[server]
hosts = ${LOOPBACK}:${port}
[auth]
type = htpasswd
htpasswd_filename = ${folder}/users
htpasswd_encryption = plain
delay = 0
[rights]
type = owner_only
[storage]
filesystem_folder = ${folder}/collections
`;

async function send(method, url, body) {
  const response = await fetch(url, {
    method,
    body,
    headers: { authorization: `Basic ${btoa(`${USER}:${SECRET}`)}` },
  });
  const text = await response.text();
  assert.ok(response.ok, `${method} ${url}: ${response.status} ${text}`);
  return { text: text.replace(/\r\n[ \t]/g, ''), etag: response.headers.get('etag') };
}

class Collection {
  constructor(port, path) {
    this.port = port;
    this.path = path;
    this.url = `http://${LOOPBACK}:${port}${path}`;
  }

  /** What Kept is told, to reach it directly or through a proxy's port. */
  connection({ port } = this) {
    const url = `http://${LOOPBACK}:${port}`;
    const calendar = url + this.path;
    return { kind: 'caldav', name: 'Family', url, user: USER, secret: SECRET, calendar };
  }

  put(name, text) {
    return send('PUT', `${this.url}${name}.ics`, text);
  }

  /** Gives { text, etag } of one object, or without a name of them all. Lines are unfolded. */
  get(name) {
    return send('GET', name ? `${this.url}${name}.ics` : this.url);
  }
}

/** `newCalendar({ name: text })` makes a collection that holds those objects. */
export async function startRadicale(t) {
  const { port } = await launch(t, ({ folder, port }) => {
    writeTree(folder, { users: `${USER}:${SECRET}\n`, config: configuration(folder, port) });
    return ['radicale', '--config', `${folder}/config`];
  });
  let made = 0;
  return {
    port,
    async newCalendar(objects = {}) {
      const collection = new Collection(port, `/${USER}/calendar-${++made}/`);
      await send('MKCALENDAR', collection.url);
      for (const [name, text] of Object.entries(objects)) await collection.put(name, text);
      return collection;
    },
  };
}
