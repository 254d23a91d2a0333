#include "recovery/wording/run_words.h"

#include <fmt/format.h>

namespace kept::recovery {
namespace {

// "Maya dance 4:30 - need ride!!" is "dance".
std::string WhatItIs(const week::Title& title) {
  using enum week::Tag;
  const auto is_aside = [](const week::Term& term) {
    return (!term.person.empty() && !term.is_possessive) ||
           term.Is({kKids, kNeeded, kSmall, kDrive, kWith}) || term.IsNumber();
  };
  const auto first = std::ranges::find_if(
      title.terms, [&](const week::Term& term) { return !is_aside(term) && term.person.empty(); });
  auto last = std::find_if(first, title.terms.end(),
                           [&](const week::Term& term) { return term.clause != first->clause; });
  while (last != first && is_aside(*std::prev(last))) --last;
  std::string words;
  for (auto term = first; term != last; ++term)
    words += (term == first ? "" : term->gap) + term->text + (term->is_possessive ? "'s" : "");
  return Shorten(words, 80);
}

}  // namespace

bool NeedsPlainerWords(const week::Run& run) {
  using enum week::Tag;
  if (run.children.empty() || run.entry == nullptr || !run.entry->IsRun()) return false;
  const week::Title& title = *run.entry->title;
  const Texts absent = week::Those(run.entry->named, [&](const std::string& person) {
    return !Contains(run.children, person) && run.ChanceOf(person) == nullptr;
  });
  if (run.entry->event.is_private || !absent.empty()) return true;
  return !Contains({"pick up", "collect", "get", "fetch", "take", "drop", "drop off"},
                   title.At(0).key) &&
         std::ranges::all_of(title.terms, [](const week::Term& term) {
           return !term.person.empty() || term.IsNumber() ||
                  (term.Is({kFetch, kTake, kKids, kSmall}) && !term.key.ends_with(" run"));
         });
}

std::string TitleOf(const People& people, const week::Run& run, bool is_masked) {
  if (!run.outing.empty()) return run.outing;
  const std::string children =
      run.children.empty() ? "the children" : JoinWords(people.NamesOf(run.children), 4);
  if (run.kind == week::RunKind::kCare) return "Look after " + children;
  if (NeedsPlainerWords(run))
    return (run.kind == week::RunKind::kFetch ? "Pick up " : "Drop off ") + children;
  const bool is_activity = run.IsToAnActivity();
  std::string where = !is_activity ? "school" : is_masked ? "" : WhatItIs(*run.entry->title);
  if (where.empty()) where = "an event";
  return run.kind == week::RunKind::kTake ? fmt::format("Take {} to {}", children, where)
                                          : fmt::format("Fetch {} from {}", children, where);
}

}  // namespace kept::recovery
