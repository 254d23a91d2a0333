// What the rest of the app uses of the jam skill.
export { JamDock } from './JamDock';
export { KeyboardSign } from './KeyboardSign';
export { recordInto } from './recorder';
