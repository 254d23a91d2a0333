#pragma once

#include <unordered_map>

#include "household/household.h"
#include "language/words.h"
#include "week/engine/entry.h"

namespace kept::week {

// A younger child is taken, fetched and looked after. So is one whose age is not known.
inline constexpr int kAgeToGoAlone = 12;

// A household's people, as the week sorts them.
struct Roster {
  explicit Roster(const People& people);

  bool IsAdult(const std::string& id) const { return Contains(adults, id); }
  bool IsChild(const std::string& id) const { return Contains(children, id); }
  bool IsYoung(const std::string& id) const { return Contains(young, id); }
  // Those of the children who may be of these ages.
  Texts Aged(const Texts& some, int least, int most) const;

  Texts adults;
  Texts children;
  Texts young;
  Texts helpers;
  std::unordered_map<std::string, int> ages;
};

// Those that `fits` takes.
template <class Fits>
Texts Those(Texts ids, const Fits& fits) {
  std::erase_if(ids, std::not_fn(fits));
  return ids;
}
inline Texts Among(Texts ids, const Texts& others) {
  return Those(std::move(ids), [&](const std::string& id) { return Contains(others, id); });
}
inline void AddOnce(Texts& texts, const std::string& text) {
  if (!Contains(texts, text)) texts.push_back(text);
}

// Reads events for one household, as docs/week.md describes. Pure, but for one thread.
class Reader {
 public:
  Reader(const Household& household, std::vector<Source> the_sources, Givens the_givens,
         const std::vector<Lesson>& lessons);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  // The entry must not outlive this.
  Entry Read(Event event) const;
  std::shared_ptr<const Title> TitleOf(const std::string& text) const;
  // Null when none applies.
  const Rule* RuleFor(const std::string& title) const;

  const TimeZone zone;
  const Roster roster;
  const std::vector<Source> sources;
  const Givens givens;
  Texts parents_elsewhere;  // helpers who also go by "Dad" or "Mum"

 private:
  std::string PlaceOf(const Event& event, const Rule* rule) const;
  void FindPeople(Entry& entry) const;
  bool HasDeclined(const Entry& entry, const std::string& person) const;
  void ReadInitials(Title& title) const;
  void Follow(const Lesson& lesson, Entry& entry) const;
  void Follow(const Rule& rule, Entry& entry) const;

  std::vector<KnownName> names_;
  std::unordered_map<std::string, Texts> by_initial_;
  std::unordered_map<std::string, Lesson> lessons_;
  std::vector<Words> rule_matches_;
  std::vector<std::pair<Words, std::string>> places_;
  mutable std::unordered_map<std::string, std::shared_ptr<const Title>> titles_;
};

}  // namespace kept::week
