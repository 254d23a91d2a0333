// Only what to show. The server decides.
import { can, role } from '../../kept/household';

export const mayChange = () => can('propose');

export const mayRecord = () => mayChange() && role.value !== 'screen';
