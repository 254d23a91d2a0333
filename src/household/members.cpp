#include "household/members.h"

#include <algorithm>

#include "core/crypto.h"
#include "core/error.h"
#include "core/limits.h"
#include "household/household_store.h"
#include "household/households.h"
#include "language/words.h"

namespace kept {
namespace {

constexpr std::ptrdiff_t kMaxPeople = 200;
constexpr std::size_t kMaxFormerNames = 10;

void RememberName(const Person& before, Person& person) {
  person.former = before.former;
  if (FoldCase(before.name) == FoldCase(person.name) || before.name == kUnnamedOwner) return;
  std::erase(person.former, before.name);
  person.former.push_back(before.name);
  if (person.former.size() > kMaxFormerNames) person.former.erase(person.former.begin());
}

void RequireOwnName(const People& all, const Person& person) {
  for (const Person& other : all) {
    if (other.id == person.id || FoldCase(other.name) != FoldCase(person.name)) continue;
    throw Error(Fault::kInvalid, "There is already a {} called {}. Choose another name.",
                other.role == Role::kHelper ? "contact" : "member", other.name)
        .Coded("name_taken")
        .Plain();
  }
}

}  // namespace

std::string CleanName(std::string_view name) {
  const std::string_view trimmed = Trim(name);
  if (trimmed.empty() || CountCharacters(trimmed) > kMaxNameLength) {
    throw Error(Fault::kInvalid, "A name must be from 1 to {} characters long.", kMaxNameLength)
        .Coded("out_of_range")
        .Plain();
  }

  return Composed(trimmed);
}

People Members::List(const std::string& household) const {
  return People(household_store::ListPeople(*database_.Read(), household));
}

Person Members::Find(const std::string& household, const std::optional<std::string>& who) const {
  const People people = List(household);
  const Person& person = who ? people.Get(*who) : people.Owner();
  if (person.role == Role::kHelper)
    throw Error(Fault::kNotFound, "{} is a contact, and no member of the household.", person.name)
        .Coded("unknown_person")
        .Plain();
  return person;
}

std::string Members::Add(const std::string& household, Person person) {
  auto db = database_.Write();
  person.id = NewId("member");
  for (const Person& helper : List(household)) {
    // A helper who moves in stays the same person.
    if (helper.role != Role::kHelper || person.role != Role::kAdult ||
        FoldCase(helper.name) != FoldCase(Trim(person.name)))
      continue;
    if (person.also.empty()) person.also = helper.also;
    std::tie(person.id, person.addresses, person.help, person.is_everyone, person.position) =
        std::tie(helper.id, helper.addresses, helper.help, helper.is_everyone, helper.position);
  }
  Save(household, {person});
  db.Commit();
  return person.id;
}

void Members::Update(const std::string& household, std::string_view who,
                     const std::function<void(Person&)>& change) {
  auto db = database_.Write();
  Person person = List(household).Get(who);
  change(person);
  Save(household, {std::move(person)});
  db.Commit();
}

void Members::Save(const std::string& household, std::vector<Person> people) {
  auto db = database_.Write();
  const People before = List(household);
  for (Person& person : people) {
    if (person.id.empty()) person.id = NewId("member");
    person.name = CleanName(person.name);
    if (const Person* known = before.Find(person.id)) RememberName(*known, person);
    for (std::string& other_name : person.also) other_name = CleanName(other_name);
    for (Address& address : person.addresses) {
      if (address.fingerprint.empty()) address.fingerprint = RandomHex(12);
    }
    household_store::SavePerson(*db, household, person);
  }
  const People all = List(household);
  if (std::ranges::distance(all) > kMaxPeople)
    throw Error(Fault::kInvalid, "A household can have at most {} people.", kMaxPeople)
        .Coded("too_many");
  for (const Person& person : people) RequireOwnName(all, person);
  db.Commit();
  on_change_(household, topic::kPeople);
}

void Members::Remove(const std::string& household, std::string_view who) {
  auto db = database_.Write();
  const Person person = List(household).Get(who);
  if (person.owner) throw Error(Fault::kInvalid, "The owner cannot be removed.");
  household_store::RemovePerson(*db, person.id);
  db.Commit();
  on_change_(household, topic::kPeople);
}

Caller OwnersShell(const Household& household) {
  return {.household = household.id,
          .member_id = household.people.Owner().id,
          .member_name = household.people.Owner().name,
          .credential_id = "shell",
          .credential_name = "the command line",
          .channel = Channel::kShell,
          .scopes = Scopes::AllowedFor(Role::kAdult),
          .is_simulated = household.is_simulated};
}

}  // namespace kept
