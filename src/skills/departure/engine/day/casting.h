#pragma once

#include <map>

#include "departure/engine/day/day.h"
#include "household/people.h"

namespace kept::departure {

// Routines are written in names, and stored with the cast that says whom each name stood for. This
// brings them up to the people as they are now. A name that is nobody's stays as it is. Pure.
class Recasting {
 public:
  Recasting(const Cast& then, const People& now);
  // As if these had been removed.
  explicit Recasting(const Texts& leaving);

  // Whoever was removed goes, with the tasks that were theirs alone. What followed such a task
  // still waits for what came before it.
  void Apply(Routine& routine) const;
  // A routine with nobody or nothing left goes too.
  void Apply(Week& week) const;
  void Apply(Day& day) const;

 private:
  // False when that person is gone.
  bool Follow(std::string& name, const Texts& people) const;
  void FollowAll(Texts& names, const Texts& people) const;

  std::map<std::string, std::optional<std::string>>
      changed_;  // by folded name; nothing when removed
};

// Everyone who could have a part. With `earlier`, those who were not in it are marked as joining
// now.
Cast CastOf(const People& people, const Cast* earlier = nullptr, Minute now = 0);
bool HasPart(const Routine& routine, std::string_view name);
// The ids of those of the cast who have a part in the routine.
Texts Players(const Routine& routine, const Cast& cast);

}  // namespace kept::departure
