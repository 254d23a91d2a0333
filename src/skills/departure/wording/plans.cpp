#include <fmt/ranges.h>

#include "departure/wording/wording.h"

namespace kept::departure {

// Why a morning does not fit, and the ways out of it.
namespace {

constexpr std::size_t kMaxNamed = 4;

std::string TimeIn(const Locale& locale, const std::string& stored) {
  return locale.Time(ParseTimeOfDay(stored, ""));
}

// Each says whose it is, unless it is the squeezed resource's own.
std::string Listed(const Morning& morning, const Crux& crux) {
  Texts names;
  for (const std::string& id : *crux.tasks) {
    const MorningTask& task = morning.Task(id);
    const bool say_whose = task.uses->empty() || task.uses->front() != *crux.resource;
    names.push_back(say_whose ? TaskName(morning, task) : fmt::format("“{}”", task.Title()));
  }
  return JoinWords(names, kMaxNamed);
}

// When the last of the tasks must have ended.
Minute DueOf(const Morning& morning, const Texts& ids) {
  Minute last = morning.now;
  for (const std::string& id : ids) {
    Minute due = morning.deadline;
    for (const std::string& used : *morning.Task(id).uses)
      due = std::min(due, morning.LeavesAt(used).value_or(due));
    last = std::max(last, due);
  }
  return last;
}

std::string Explanation(const Locale& locale, const Morning& morning, const Crux& crux) {
  const auto time = [&](int offset) { return locale.Time(morning.zone, morning.now + offset); };
  const int window = morning.deadline - morning.now;
  if (*crux.kind == CruxKind::kPastDeadline)
    return fmt::format("It is already {}, with {} still to do.", time(0), Listed(morning, crux));
  if (*crux.kind == CruxKind::kTangle) {
    Texts obstacles;
    for (const std::string& name : *crux.busy)
      obstacles.push_back(ResourceName(morning, name) + " busy for a while");
    for (const std::string& name : *crux.shared)
      obstacles.push_back(ResourceName(morning, name) + " shared");
    return fmt::format("There is no way to fit {} in by {}{}.", Listed(morning, crux),
                       locale.Time(morning.zone, DueOf(morning, *crux.tasks)),
                       obstacles.empty() ? "" : ", with " + JoinWords(obstacles, kMaxNamed));
  }
  const bool person = morning.IsPerson(*crux.resource);
  const std::string need = fmt::format(
      "{} {} {} for {}", Capitalized(ResourceName(morning, *crux.resource)),
      person ? "needs" : "is needed for", Count(*crux.needed, "minute"), Listed(morning, crux));
  std::string reason = *crux.from > 0 ? ", given what comes first" : "";
  if (*crux.until <
      std::min(window, morning.LeavesAt(*crux.resource).value_or(morning.deadline) - morning.now))
    reason = ", given what must follow";
  if (!crux.busy->empty())
    reason = fmt::format(", as {} is busy until {}", ResourceName(morning, crux.busy->front()),
                         time(*crux.from));
  if (*crux.free == 0) return fmt::format("{}, but is not free early enough{}.", need, reason);
  return fmt::format("{}, but {} only {} free between {} and {}{}.", need,
                     person ? "has" : "there are", *crux.free, time(*crux.from), time(*crux.until),
                     reason);
}

std::string OwnerOrEveryone(const Morning& morning, const MorningTask& task) {
  return Capitalized(morning.OwnerOf(task).value_or("Everyone"));
}

// A label is the household's own, and often has a capital that it would not have in a sentence.
std::string WithinASentence(const std::string& label) {
  const bool is_plain = label.size() > 1 && label[1] >= 'a' && label[1] <= 'z';
  return is_plain ? FoldCase(label.substr(0, 1)) + label.substr(1) : label;
}

std::string LabelOf(const Morning& morning, const Edit& edit) {
  const MorningTask& task = morning.Task(*edit.task);
  if (*edit.label) return fmt::format("{} for {}", **edit.label, OwnerOrEveryone(morning, task));
  if (*edit.person)
    return fmt::format("{} takes over {}", Capitalized(**edit.person), TaskName(morning, task));
  if (*edit.skip) return "Skip " + TaskName(morning, task);
  return fmt::format("Cut {} to {}", TaskName(morning, task),
                     Count(edit.minutes->value(), "minute"));
}

std::string WhatItCosts(const Morning& morning, const Cost& cost) {
  const std::string minutes = Count(*cost.minutes, "minute");
  const std::string title = *cost.task ? morning.Task(**cost.task).Title() : "";
  switch (*cost.kind) {
    case CostKind::kLessTime:
      return fmt::format("{} less for “{}”", minutes, title);
    case CostKind::kTakesOn:
      return fmt::format("takes on “{}”, {}", title, minutes);
    case CostKind::kGoesWithout:
      return fmt::format("goes without “{}”", title);
    case CostKind::kStartsEarlier:
      return fmt::format("starts {} earlier", minutes);
    default:
      return fmt::format("{} {} late", morning.stays_in ? "finishes" : "leaves", minutes);
  }
}

}  // namespace

std::string ResourceName(const Morning& morning, const std::string& resource) {
  if (morning.IsPerson(resource)) return Capitalized(resource);
  return FoldCase(resource).starts_with("the ") ? resource : "the " + resource;
}

std::string TaskName(const Morning& morning, const RoutineTask& task) {
  const auto owner = morning.OwnerOf(task);
  return owner ? fmt::format("“{}” ({})", task.Title(), Capitalized(*owner))
               : fmt::format("“{}”", task.Title());
}

void AddWords(const Locale& locale, const Morning& morning, SolveResult& result) {
  if (*result.crux) result.explanation = Explanation(locale, morning, **result.crux);
}

void AddWords(const Locale& locale, const Morning& morning, Outlook& outlook) {
  AddWords(locale, morning, static_cast<SolveResult&>(outlook));
  if (!*outlook.rescue) return;
  const auto& [edit, spare] = **outlook.rescue;
  outlook.way_out = fmt::format(
      "{} with {}'s {}{}",
      outlook.late_departures->empty() ? locale.Time(morning.zone, morning.deadline - *spare)
                                       : "on time",
      OwnerOrEveryone(morning, morning.Task(*edit->task)), WithinASentence(edit->label->value()),
      *spare == 0 ? " and nothing spare" : "");
}

void AddWords(const Locale& locale, const Morning& morning, Choice& choice) {
  const ChoiceChanges& changes = *choice.changes;
  Texts labels;
  for (const Edit& edit : changes.edits->value_or(std::vector<Edit>()))
    labels.push_back(LabelOf(morning, edit));
  if (*changes.start) labels.push_back("Start at " + TimeIn(locale, **changes.start));
  for (const Leaving& leaving : changes.departures->value_or(Leavings()))
    labels.push_back(fmt::format("{} at {}", *leaving.name, TimeIn(locale, *leaving.at)));
  choice.label = fmt::format("{}", fmt::join(labels, ", and "));
  const std::string verb = morning.stays_in ? "finish at " : "leave at ";
  if (*changes.deadline)
    *choice.label +=
        (labels.empty() ? Capitalized(verb) : ", and " + verb) + TimeIn(locale, **changes.deadline);
  for (Cost& cost : *choice.costs) {
    cost.what = WhatItCosts(morning, cost);
    cost.who = cost.who->empty() ? "Everyone" : Capitalized(*cost.who);
  }
}

void AddWords(const Week& week, Suggestion& suggestion) {
  const Morning morning = MorningOn(*week.Named(*suggestion.routine), kAnyDate, {});
  const MorningTask& task = morning.Task(*suggestion.task);
  suggestion.reason =
      fmt::format("{} usually took {} on the last {} mornings that it was timed, not {}.",
                  TaskName(morning, task), Count(*suggestion.minutes, "minute"),
                  suggestion.mornings, *task.minutes);
}

mcp::Speech SpeechOfChoices(const Locale& locale, const std::vector<Choice>& choices,
                            const SolveResult& result) {
  if (result.HasPlan()) return "The plan works as it is, so nothing needs to change.";
  if (choices.empty())
    return mcp::Speech::Of("I found no way to finish within three hours.",
                           result.explanation->value_or(""));
  Texts ways;
  for (const Choice& choice : choices) {
    if (!IsReadOut(choice, ways.size())) continue;
    ways.push_back(*choice.on_time ? fmt::format("{}, ready at {}{}", *choice.label,
                                                 TimeIn(locale, *choice.finish),
                                                 *choice.fragile ? " with nothing spare" : "")
                                   : *choice.label);
  }
  return fmt::format("{} {}.", ways.size() == 1 ? "There is one way:" : "You could choose:",
                     fmt::join(ways, "; or "));
}

}  // namespace kept::departure
