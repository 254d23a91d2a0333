#include "language/setting.h"

namespace kept::language {

const Someone* Setting::Find(std::string_view id) const {
  const auto found = std::ranges::find(people, id, &Someone::id);
  return found == people.end() ? nullptr : &*found;
}

bool Setting::Is(std::string_view id, Role role) const {
  const Someone* someone = Find(id);
  return someone != nullptr && someone->role == role;
}

Texts Setting::Members(Role role) const {
  Texts ids;
  for (const Someone& someone : people) {
    if (someone.is_member && someone.role == role) ids.push_back(someone.id);
  }
  return ids;
}

}  // namespace kept::language
