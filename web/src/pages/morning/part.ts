import type { Changer } from '../../departure/use-changes';
import type { Today } from '../../kept/departure-types';

export interface PartProps {
  today: Today;
  changer: Changer;
}

export interface DialogProps extends PartProps {
  onClose: () => void;
}
