// Real playing for jam-memory: pianists' playings of the same bars, jazz solos and whole songs.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { readText } from '../tests/support/files.mjs';
import { generatedMaterial } from '../tests/support/jams/month.mjs';
import { excerpt, passageOf, transposed } from '../tests/support/jams/passages.mjs';
import { readMidi } from '../tests/support/jams/read-midi.mjs';

const PART =
  /^(?<piece>.+)_(?<pianist>p\d+) bars (?<bar>\d+)-\S+(?: x[\d.]+)?(?: (?<up>[+-]\d+))?$/;
// A solo was laid over its vamp at one velocity, and above it.
const isOfSolo = ({ velocity, key }) => velocity === 80 && key >= 65;
const FEWEST_PIANISTS = 3;
const FEWEST_SOLO_NOTES = 12;

function labelledIn(folder) {
  if (!existsSync(join(folder, 'labels.json'))) return [];
  return Object.entries(JSON.parse(readText(join(folder, 'labels.json'))))
    .filter(([name]) => /^(piano|vamp|solo)-.*\.mid$/.test(name))
    .map(([name, labels]) => ({ name, labels, ...readMidi(readFileSync(join(folder, name))) }));
}

/** The parts of a file whose times its labels give: its opening, and what was spliced in. */
function timedParts({ name, labels: { parts, near_misses: ideas, duration }, notes }) {
  const [opening, ...later] = parts.map((part) => PART.exec(part).groups);
  const cut = (part, start, end) => ({
    ...part,
    ...transposed(excerpt({ notes }, start - 0.05, end - 0.05), -(part.up ?? 0)),
  });
  const isPiece = name.startsWith('piano');
  const spliced = isPiece ? later[0] : later.find(({ bar }) => bar >= 17);
  const [idea] = ideas;
  // A vamp's opening lasts 7 s at the least, before another pianist takes it up.
  const openingEnds = isPiece ? (idea?.start ?? (parts.length === 1 && duration)) : 7.5;
  return [
    ...(openingEnds ? [cut(opening, 0, openingEnds)] : []),
    ...(idea && spliced ? [cut(spliced, idea.start, idea.end)] : []),
  ];
}

/** Lists of playings that begin at the same bar of the same piece, one for each pianist. */
function passagesIn(files) {
  const groups = new Map();
  for (const part of files.flatMap(timedParts).sort((a, b) => a.duration - b.duration)) {
    const name = `${part.piece} from bar ${part.bar}`;
    if (part.duration >= 4) groups.set(name, { ...groups.get(name), [part.pianist]: part });
  }
  return [...groups]
    .map(([name, byPianist]) => ({ name, playings: Object.values(byPianist) }))
    .filter(({ playings }) => playings.length >= FEWEST_PIANISTS);
}

/** The same 4 to 12 s of each playing, found by counting notes. */
function pianoPhrase({ name, playings }, luck) {
  const { notes, duration } = luck.pick(playings);
  const seconds = luck.between(4, Math.min(12, duration));
  const from = duration > 12 ? luck.between(0, duration - seconds) : 0;
  const struckBy = (time) => notes.filter(({ start }) => start < time).length;
  const [first, last] = [struckBy(from), struckBy(from + seconds)];
  const reaching = playings.filter((playing) => playing.notes.length >= last);
  if (reaching.length < FEWEST_PIANISTS) return pianoPhrase({ name, playings }, luck);
  return {
    name: `${name}, notes ${first}-${last}`,
    playings: reaching.map((playing) => passageOf(playing.notes.slice(first, last))),
  };
}

function soloPhrase({ name, line }, luck) {
  const { start } = luck.pick(line.notes.filter((note) => note.start < line.duration - 12));
  const passage = excerpt(line, start, start + luck.between(4, 12));
  if (passage.notes.length < FEWEST_SOLO_NOTES || passage.duration < 4) {
    return soloPhrase({ name, line }, luck);
  }
  return { name: `${name} from ${start.toFixed(1)} s`, playings: [passage] };
}

const songsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.mid'))
    .map((name) => ({ name, ...readMidi(readFileSync(join(folder, name))) }));

/**
 * The `materialFrom` of generateMonth. The first phrase is a pianist's or a soloist's, by chance,
 * and the others are soloists'. A source serves once a month, so nothing recurs but what is planted;
 * when the sources run out, generated jams fill the days.
 */
export function playedMaterial(phrasesFolder, songsFolder) {
  const files = phrasesFolder
    ? [phrasesFolder, join(phrasesFolder, 'hard')].flatMap(labelledIn)
    : [];
  const isSolo = ({ name }) => name.startsWith('solo');
  const passages = passagesIn(files.filter((file) => !isSolo(file)));
  const allSolos = files
    .filter(isSolo)
    .map(({ name, notes }) => ({ name, line: passageOf(notes.filter(isOfSolo)) }));
  const songs = songsFolder ? songsIn(songsFolder) : [];
  if (phrasesFolder && passages.length + allSolos.length === 0) {
    throw new Error(`${phrasesFolder} has no labelled piano-, vamp- or solo- MIDI files.`);
  }

  return (luck) => {
    const generated = generatedMaterial(luck);
    const solos = luck.shuffled(allSolos);
    let pianistIsNext = passages.length > 0 && luck.chance(0.5);
    let fillers;
    return {
      phrase() {
        if (pianistIsNext) {
          pianistIsNext = false;
          return pianoPhrase(luck.pick(passages), luck);
        }
        return solos.length > 0 ? soloPhrase(solos.pop(), luck) : generated.phrase();
      },
      filler() {
        fillers ??= [
          ...solos.splice(0).map(({ name, line }) => ({ name, passage: line })),
          ...songs.map(({ name, notes }) => ({ name, passage: passageOf(notes) })),
        ];
        return fillers.pop() ?? generated.filler();
      },
    };
  };
}
