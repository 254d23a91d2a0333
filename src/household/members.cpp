#include "household/members.h"

#include "core/crypto.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "household/household_store.h"

namespace kept {

std::string CleanName(std::string_view name) {
  const std::string_view trimmed = Trim(name);
  if (trimmed.empty() || CountCharacters(trimmed) > kMaxNameLength) {
    throw Error(Fault::kInvalid, "A name must be from 1 to {} characters long.", kMaxNameLength);
  }
  return std::string(trimmed);
}

Members::Members(Database& database, OnChange on_change)
    : database_(database), on_change_(std::move(on_change)) {
  auto db = database_.Write();
  if (!household_store::ListMembers(*db, kHomeHousehold).empty()) return;
  household_store::SaveMember(*db, kHomeHousehold, {NewId("member"), "Owner", Role::kAdult, true});
  household_store::SaveMember(*db, kDemoHousehold, {NewId("member"), "Sam", Role::kAdult, true});
  household_store::SaveMember(*db, kDemoHousehold, {NewId("member"), "Alex", Role::kAdult, false});
  db.Commit();
}

std::vector<HouseholdMember> Members::List(const std::string& household) const {
  return household_store::ListMembers(*database_.Read(), household);
}

HouseholdMember Members::Find(const std::string& household,
                              const std::optional<std::string>& who) const {
  for (const HouseholdMember& member : List(household)) {
    if (who ? member.id == *who || FoldCase(member.name) == FoldCase(*who) : member.owner) {
      return member;
    }
  }
  throw Error(Fault::kNotFound, "The household has no member \"{}\".", who.value_or("owner"));
}

void Members::Add(const std::string& household, const std::string& name, Role role) {
  Save(household, {.id = NewId("member"), .name = name, .role = role});
}

void Members::Rename(const std::string& household, const std::string& who,
                     const std::string& name) {
  HouseholdMember member = Find(household, who);
  member.name = name;
  Save(household, std::move(member));
}

void Members::Save(const std::string& household, HouseholdMember member) {
  member.name = CleanName(member.name);
  auto db = database_.Write();
  for (const HouseholdMember& other : household_store::ListMembers(*db, household)) {
    if (other.id != member.id && FoldCase(other.name) == FoldCase(member.name)) {
      throw Error(Fault::kInvalid, "There is already a member called {}. Choose another name.",
                  other.name);
    }
  }
  household_store::SaveMember(*db, household, member);
  db.Commit();
  on_change_(household, Topic::kHousehold);
}

void Members::Remove(const std::string& household, const std::string& who) {
  const HouseholdMember member = Find(household, who);
  if (member.owner) throw Error(Fault::kInvalid, "The owner cannot be removed.");
  auto db = database_.Write();
  household_store::DeleteMember(*db, member.id);
  db.Commit();
  on_change_(household, Topic::kHousehold);
}

Caller Members::OwnersShell(std::string_view household) const {
  const HouseholdMember owner = Find(std::string(household), std::nullopt);
  return {.household = std::string(household),
          .member_id = owner.id,
          .member_name = owner.name,
          .credential_id = "shell",
          .credential_name = "the command line",
          .channel = Channel::kShell,
          .scopes = Scopes::AllowedFor(Role::kAdult)};
}

}  // namespace kept
