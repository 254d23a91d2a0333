// Giving a ready-made morning's parts ("Parent", "Child") to the people who live here.
import type { Routine } from '../../kept/departure-types';
import type { Member } from '../../kept/types';
import { withoutResource, withPerson } from '../routine/edits';
import type { Form } from '../routine/form';
import { isChildsPart } from '../routine/newcomer';

/** Each person's part, by their name. An empty part leaves them out of the morning. */
export type Casting = Map<string, string>;

export function likelyCasting({ people: parts }: Routine, members: Member[]): Casting {
  const childsPart = parts.find(isChildsPart);
  const adultsParts = parts.filter((part) => part !== childsPart);
  const adults = members.filter(({ role }) => role === 'adult');
  const partOf = (member: Member) =>
    member.role === 'child' ? childsPart : adultsParts[adults.indexOf(member)];
  return new Map(members.map((member) => [member.name, partOf(member) ?? '']));
}

/** Several people may have the same part. One that nobody has goes, with its tasks. */
export function cast(template: Form, casting: Casting): Form {
  let form = template;
  for (const { key } of template.people) {
    const [first, ...others] = [...casting.keys()].filter((name) => casting.get(name) === key);
    if (first === undefined) {
      form = withoutResource(form, key);
      continue;
    }
    for (const name of others) form = withPerson(form, name, key);
    const people = form.people.map((one) => (one.key === key ? { key, name: first } : one));
    form = { ...form, people };
  }
  return form;
}
