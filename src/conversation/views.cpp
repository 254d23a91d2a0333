// A reading as data.

#include "conversation/conversation.h"
#include "language/lexicon.h"

namespace kept::conversation {
namespace {

void AddDays(const Heard& heard, Json& slots) {
  if (heard.to_date) slots["to_date"] = FormatDate(*heard.to_date);
  if (!heard.days || (!heard.routine.empty() && heard.intent != "departure.deadline")) return;
  const bool is_question = language::TheLexicon().IntentNamed(heard.intent).is_question;
  const bool is_a_stretch = heard.intent.starts_with("person.") ||
                            heard.intent == "departure.skip" || !heard.days->IsOne();
  if (is_a_stretch || is_question)
    slots.update({{"from", FormatDate(heard.days->first)}, {"to", FormatDate(heard.days->last)}});
  if (!heard.intent.starts_with("person.") && heard.intent != "departure.skip")
    slots["date"] = FormatDate(heard.days->first);
}

void AddWeekdays(const language::Repeat& repeat, Json& slots) {
  constexpr auto kDays = Names("sun", "mon", "tue", "wed", "thu", "fri", "sat");
  for (std::size_t day = 1; day <= kDays.size(); ++day) {
    if (repeat.weekdays[day % kDays.size()]) slots["days"].push_back(kDays.at(day % kDays.size()));
  }
}

}  // namespace

std::vector<HeardView> ViewsOf(const Household& household, const Heard& heard) {
  Json slots = Json::object();
  for (const std::string& id : heard.who) slots["who"].push_back(household.people.NameOf(id));
  for (const auto& [name, text] : {std::pair{"task", heard.task},
                                   {"thing", heard.thing},
                                   {"event", heard.event ? heard.event->title : ""},
                                   {"words", heard.words},
                                   {"address", heard.address},
                                   {"key", heard.music.key}}) {
    if (!text.empty()) slots[name] = text;
  }
  for (const auto& [name, time] :
       {std::pair{"time", heard.time}, {"from", heard.from}, {"until", heard.until}}) {
    if (time) slots[name] = FormatTimeOfDay(*time);
  }
  for (const auto& [name, tempo] : {std::pair{"tempo", heard.music.tempo},
                                    {"min_tempo", heard.music.slowest},
                                    {"max_tempo", heard.music.fastest}}) {
    if (tempo) slots[name] = std::lround(*tempo);
  }
  if (heard.minutes) slots["minutes"] = *heard.minutes;
  if (heard.repeat) AddWeekdays(*heard.repeat, slots);
  AddDays(heard, slots);
  std::vector<HeardView> views(std::max<std::size_t>(1, heard.folders.size()),
                               {heard.intent, slots});
  for (std::size_t i = 0; i < heard.folders.size(); ++i)
    views[i].slots["folder"] = heard.folders[i].name;
  return views;
}

}  // namespace kept::conversation
