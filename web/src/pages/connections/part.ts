import type { Connections } from '../../kept/connections-api';
import type { Constraints, Profile } from '../../kept/recovery-types';

export interface PartProps {
  setup: Connections;
  constraints: Constraints;
  onSetup: (setup: Connections) => void;
  onConstraints: (constraints: Constraints) => void;
}

export interface ProfileProps extends Constraints {
  save: (changes: Partial<Profile>) => Promise<unknown>;
}
