import type { Today } from '../kept/departure-types';
import type { Changer } from './use-changes';

export interface PartProps {
  today: Today;
  changer: Changer;
}

export interface DialogProps extends PartProps {
  onClose: () => void;
}
