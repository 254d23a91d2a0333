// Only what to show. The server decides.
import { can, household } from '../../kept/household';

export const mayChange = () => can('propose');

export const mayRecord = () => mayChange() && household.data.value?.you.role !== 'screen';
