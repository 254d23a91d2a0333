// What the rest of the app uses of the jam skill.
export { JamDock } from './JamDock';
export { recordInto } from './recorder';
