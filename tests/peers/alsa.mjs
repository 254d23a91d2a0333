// Linux's MIDI drivers and ALSA's own programs, inside the computer that in-guest.sh emulates.
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';

import { Keyboard } from '../support/keyboard.mjs';
import { Process } from '../support/process.mjs';
import { until } from '../support/until.mjs';
import { inPeers } from './installed.mjs';

/** Seldom, as each look takes the emulated processor from Kept. */
export const EVERY = { everyMs: 250 };

const GADGET = '/sys/kernel/config/usb_gadget/piano';

export const command = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' });
const modprobe = (...args) => command(inPeers('alsa/bin/busybox'), 'modprobe', ...args);

/** With snd-seq-dummy comes "Midi Through", which every desktop has. */
export const loadSequencer = () => modprobe('-a', 'snd-seq', 'snd-seq-midi', 'snd-seq-dummy');

/** The kernel's own account: each client, with the numbers of those that send to it. */
function listClients() {
  const parts = readFileSync('/proc/asound/seq/clients', 'utf8').split(/^Client +(?=\d)/m);
  return parts.slice(1).map((part) => ({
    id: parseInt(part),
    name: /"(.*?)"/.exec(part)[1],
    senders: [...part.matchAll(/Connected From: (.*)/g)]
      .flatMap(([, list]) => list.split(', '))
      .map((address) => parseInt(address)),
  }));
}

export const hasClient = (wanted) => listClients().some(({ name }) => name === wanted);

/** The names of the clients that are connected to this one. */
export function sendersTo(receiver) {
  const clients = listClients();
  const senders = clients.find(({ name }) => name === receiver)?.senders ?? [];
  return clients.filter(({ id }) => senders.includes(id)).map(({ name }) => name);
}

/** Starts one of ALSA's programs, to run until the test ends, and waits for its client. */
export async function startClient(t, name, commandLine) {
  const started = new Process(['stdbuf', '--output=L', ...commandLine]);
  t.after(() => started.kill());
  await until(`${name} to join the sequencer`, () => hasClient(name), EVERY);
  return started;
}

export const deviceOf = (card) =>
  `/dev/snd/midiC${readlinkSync(`/proc/asound/${card}`).replace('card', '')}D0`;

function makeGadget(product) {
  modprobe('-a', 'snd-usb-audio', 'dummy_hcd', 'usb_f_midi');
  command('mount', '-t', 'configfs', 'configfs', '/sys/kernel/config');
  for (const folder of ['', 'strings/0x409', 'configs/c.1', 'functions/midi.keys']) {
    mkdirSync(`${GADGET}/${folder}`);
  }
  // The Linux Foundation's numbers for a gadget.
  writeFileSync(`${GADGET}/idVendor`, '0x1d6b');
  writeFileSync(`${GADGET}/idProduct`, '0x0104');
  writeFileSync(`${GADGET}/strings/0x409/product`, product);
  symlinkSync(`${GADGET}/functions/midi.keys`, `${GADGET}/configs/c.1/keys`);
}

/**
 * A USB MIDI device on a simulated cable, which snd-usb-audio drives as it would any keyboard.
 * The cable's far end is in this computer too, as the card "f_midi": that is where it is played.
 */
export class UsbPiano extends Keyboard {
  name = 'Piano';

  async plugIn() {
    loadSequencer();
    if (!existsSync(GADGET)) makeGadget(this.name);
    writeFileSync(`${GADGET}/UDC`, 'dummy_udc.0');
    await until('the piano to be recognised', () => hasClient(this.name), EVERY);
    this.path = deviceOf('fmidi');
    await this.connect();
  }

  async unplug() {
    if (!existsSync(`/proc/asound/${this.name}`)) return;
    this.hangUp();
    writeFileSync(`${GADGET}/UDC`, '\n');
    await until('the piano to go', () => !existsSync(`/proc/asound/${this.name}`), EVERY);
  }
}

/** A card of snd-virmidi's, which cannot be unloaded while anything listens to it. */
export class VirtualCard extends Keyboard {
  async plugIn() {
    modprobe('snd-virmidi', 'midi_devs=1');
    this.path = deviceOf('VirMIDI');
    this.name = `Virtual Raw MIDI ${/C(\d+)/.exec(this.path)[1]}-0`;
    await this.connect();
  }
}

/** Whether each thread sleeps in poll(), and how often it has left the processor. */
export function threadsOf(pid) {
  return readdirSync(`/proc/${pid}/task`).map((id) => {
    const read = (file) => readFileSync(`/proc/${pid}/task/${id}/${file}`, 'utf8');
    const counts = [...read('status').matchAll(/ctxt_switches:\s+(\d+)/g)];
    return {
      id,
      isPolling: /^do_(sys_)?poll/.test(read('wchan')),
      switches: counts.reduce((sum, [, count]) => sum + Number(count), 0),
    };
  });
}
