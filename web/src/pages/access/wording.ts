import type { Option } from '../../components/Fields';
import type { Member, MemberRole, Scope } from '../../kept/types';
import { capitalised, joined, visible } from '../../text/words';

export const scopeOptions: Option<Scope>[] = [
  {
    value: 'read',
    label: 'See',
    hint: 'Receipts, what is waiting, and the files in your folders.',
  },
  { value: 'report', label: 'Report', hint: 'Tell Kept how things are going, and nothing more.' },
  {
    value: 'propose',
    label: 'Ask',
    hint: 'Start backups and checks. Other changes wait for a yes.',
  },
  {
    value: 'approve',
    label: 'Approve',
    hint: 'Pass on a yes, so changes happen without this app.',
  },
  { value: 'admin', label: 'Manage', hint: 'Change folders, people, tokens and rules.' },
];

export const roleOptions: Option<MemberRole>[] = [
  { value: 'adult', label: 'Adult', hint: 'Can approve changes and manage Kept.' },
  { value: 'child', label: 'Child', hint: 'Sees the board and their jams. Never approves.' },
  {
    value: 'screen',
    label: 'Shared screen',
    hint: 'A kitchen tablet, say. Shows the board, and never approves.',
  },
];

export const isAdultsOnly = (scope: Scope) => scope === 'approve' || scope === 'admin';

export const roleLabel = (role: MemberRole) =>
  roleOptions.find(({ value }) => value === role)?.label ?? capitalised(role);

/** "Child · age 6 · also called Mo". */
export const aboutPerson = ({ role, owner, age, also }: Member) =>
  joined(
    owner ? 'Adult, and the owner' : roleLabel(role),
    age !== undefined && `age ${String(age)}`,
    also.length > 0 && `also called ${also.map(visible).join(', ')}`,
  );

/** "Can see, ask and approve". Asking includes reporting, so that goes without saying. */
export function abilities(scopes: Scope[]): string {
  const verbs = scopeOptions
    .filter(
      ({ value }) => scopes.includes(value) && !(value === 'report' && scopes.includes('propose')),
    )
    .map(({ label }) => label.toLowerCase());
  return `Can ${new Intl.ListFormat('en-GB').format(verbs)}`;
}
