import type { Connections } from '../../kept/connections-api';
import type { Constraints, Profile } from '../../kept/recovery-types';
import type { With } from '../../kept/schema';

/** An admin's reading, which has the profile. */
type Known = With<Constraints, 'profile'>;

export const hasProfile = (constraints: Constraints | undefined): constraints is Known =>
  constraints?.profile !== undefined;

export interface PartProps {
  setup: Connections;
  constraints: Known;
  onSetup: (setup: Connections) => void;
  onConstraints: (constraints: Constraints) => void;
}

export interface ProfileProps extends Known {
  save: (changes: Partial<Profile>) => Promise<unknown>;
}
