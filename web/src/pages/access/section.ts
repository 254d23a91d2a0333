import type { Access } from '../../kept/types';

/** What each section of the page is given. */
export interface SectionProps {
  access: Access;
  onChange: () => void;
}
