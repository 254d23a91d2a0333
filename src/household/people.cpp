#include "household/people.h"

#include <algorithm>
#include <functional>

#include "core/error.h"

namespace kept {

People::People(std::vector<Person> all) {
  for (Person& person : all) (person.is_removed ? removed_ : present_).push_back(std::move(person));
}

const Person* People::Find(std::string_view who) const {
  const auto by_id = std::ranges::find(present_, who, &Person::id);
  if (by_id != present_.end()) return &*by_id;
  const std::string wanted = FoldCase(Trim(who));
  const auto by_name =
      std::ranges::find(present_, wanted, [](const Person& one) { return FoldCase(one.name); });
  if (by_name != present_.end()) return &*by_name;
  const auto goes_by_it = [&](const Person& one) {
    return std::ranges::count(one.also, wanted, FoldCase) > 0;
  };
  return std::ranges::count_if(present_, goes_by_it) == 1
             ? &*std::ranges::find_if(present_, goes_by_it)
             : nullptr;
}

const Person& People::Get(std::string_view who) const {
  if (const Person* person = Find(who)) return *person;
  throw Error(Fault::kNotFound, "The household has no member \"{}\".", Shorten(NameOf(who), 100))
      .Coded("unknown_person")
      .Spoken("I don't know anyone by that name.");
}

bool People::WasRemoved(std::string_view id) const {
  return std::ranges::count(removed_, id, &Person::id) > 0;
}

std::vector<std::pair<std::string, std::string>> People::ResidentsByName() const {
  std::vector<std::pair<std::string, std::string>> known;
  Texts taken;
  const auto add = [&](const std::vector<Person>& some, const auto& names_of) {
    const Texts taken_before = taken;
    for (const Person& person : some) {
      for (const std::string& name : names_of(person)) {
        taken.push_back(FoldCase(name));
        if (person.LivesHere() && !Contains(taken_before, taken.back()))
          known.emplace_back(name, person.id);
      }
    }
  };
  const auto own = [](const Person& person) { return Texts{person.name}; };
  add(present_, own);
  add(present_, std::mem_fn(&Person::also));
  add(present_, std::mem_fn(&Person::former));
  add(removed_, own);
  add(removed_, std::mem_fn(&Person::former));
  return known;
}

std::string People::NameOf(std::string_view id) const {
  for (const std::vector<Person>* some : {&present_, &removed_}) {
    if (const auto found = std::ranges::find(*some, id, &Person::id); found != some->end())
      return found->name;
  }
  return std::string(id);
}

Texts People::NamesOf(const Texts& ids) const {
  Texts names;
  for (const std::string& id : ids) {
    if (!WasRemoved(id)) names.push_back(NameOf(id));
  }
  return names;
}

Texts People::Residents() const {
  Texts ids;
  for (const Person& person : present_) {
    if (person.LivesHere()) ids.push_back(person.id);
  }
  return ids;
}

}  // namespace kept
