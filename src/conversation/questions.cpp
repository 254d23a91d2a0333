// What Kept asks when a reading has a doubt.

#include "conversation/conversation.h"

namespace kept::conversation {
namespace {

using language::Lack;

std::string DayClause(const Household& household, Date date) {
  if (date == household.Today()) return "today";
  return date == household.Today() + std::chrono::days(1) ? "tomorrow"
                                                          : "on " + household.locale.Day(date);
}

std::string WhenOf(const Household& household, const Heard& heard) {
  const Locale& locale = household.locale;
  Texts parts;
  if (heard.to_date) {
    parts.push_back(locale.Day(*heard.to_date));
  } else if (heard.days && !heard.days->IsOne()) {
    parts.push_back(
        fmt::format("from {} to {}", locale.Day(heard.days->first), locale.Day(heard.days->last)));
  } else if (heard.days) {
    parts.push_back(DayClause(household, heard.days->first));
  }
  if (heard.time) parts.push_back("at " + locale.Time(*heard.time));
  if (heard.until) parts.push_back("until " + locale.Time(*heard.until));
  if (heard.minutes && !heard.time && !heard.until)
    parts.push_back("by " + Count(*heard.minutes, "minute"));
  return fmt::format("{}", fmt::join(parts, " "));
}

std::string WhatOf(const Heard& heard) {
  Texts folders;
  for (const language::Folder& folder : heard.folders) folders.push_back(folder.name);
  const std::string words =
      heard.words.empty() ? "" : fmt::format("“{}”", Shorten(heard.words, 120));
  for (const std::string& what : {heard.task, heard.thing, heard.event ? heard.event->title : "",
                                  words, JoinWords(folders, 4)}) {
    if (!what.empty()) return what;
  }
  return "that";
}

// "Note that Leo is ill today".
std::string Restated(const Turn& turn, const Heard& heard, const std::string& meaning) {
  const std::string words =
      fmt::format(fmt::runtime(meaning),
                  fmt::arg("who", heard.who.empty() ? "everyone" : turn.NamesOf(heard.who)),
                  fmt::arg("what", WhatOf(heard)), fmt::arg("when", WhenOf(turn.household, heard)));
  return std::string(Trim(words));
}

std::string WhichOf(const language::Doubt& doubt, const char* otherwise) {
  if (doubt.options.empty()) return otherwise;
  const Texts some(doubt.options.begin(),
                   doubt.options.begin() + std::min<std::ptrdiff_t>(4, std::ssize(doubt.options)));
  return fmt::format("Which one: {}?", fmt::join(some, " or "));
}

std::string WhyThereIsNoRoom(const Heard& heard) {
  if (heard.intent.starts_with("departure.")) return "No morning is planned yet.";
  if (heard.repeat) return "I repeat a chore every night or on days of the week, so I did nothing.";
  if (heard.intent.starts_with("task."))
    return "I only do whole folders, now or on a schedule, so I did nothing.";
  if (heard.intent == "person.away")
    return "I note only whole days as away. Add it to the calendar with its times.";
  return "I can't make that repeat, so I did nothing. Tell me one day at a time.";
}

}  // namespace

std::string QuestionAbout(const Turn& turn, const Heard& heard, const std::string& meaning) {
  const language::Doubt& doubt = *heard.doubt;
  switch (doubt.lack) {
    case Lack::kWho:
      return heard.intent == "run.ask"        ? "Whom shall I ask?"
             : heard.intent == "message.send" ? "Whom shall I tell?"
                                              : "Who do you mean?";
    case Lack::kWhose:
      return heard.task.empty() ? "Whose?" : fmt::format("{}, for whom?", heard.task);
    case Lack::kTask:
      if (!heard.task.empty() && doubt.options.empty())
        return fmt::format("I don't have {} down for them. Which task?", heard.task);
      return WhichOf(doubt, "Which task?");
    case Lack::kThing:
      return WhichOf(doubt, heard.intent == "departure.block" ? "Who or what is busy?"
                                                              : "Who or what is free?");
    case Lack::kEvent:
      return WhichOf(doubt, "Which event? I take one at a time, by a word of its title.");
    case Lack::kRun:
      return WhichOf(doubt, "Which run, and on which day?");
    case Lack::kDay:
      return heard.intent == "person.away" || heard.intent == "task.schedule" ? "On which days?"
                                                                              : "On which day?";
    case Lack::kTime:
      return heard.intent == "departure.deadline" ? "What time do you need to leave?"
             : heard.intent == "event.move"       ? "To when?"
                                                  : "At what time?";
    case Lack::kUntil:
      return "Until when?";
    case Lack::kMinutes:
      return "By how many minutes?";
    case Lack::kFolder:
      return WhichOf(doubt, "Which folder?");
    case Lack::kDisk:
      return "To which disk?";
    case Lack::kAddress:
      return "What's the site's address?";
    case Lack::kWords:
      return heard.intent == "task.restore" ? "What's the file called?"
             : heard.intent == "event.add"  ? "What shall I call it?"
                                            : "What shall I say?";
    case Lack::kLeftOver:
      return fmt::format("I couldn't place “{}”. Did you want to {}?", Shorten(doubt.words, 60),
                         Restated(turn, heard, meaning));
    case Lack::kAnotherDay:
      return fmt::format("{} hasn't begun. Did you want to {} for {}?", heard.routine,
                         Restated(turn, heard, meaning),
                         turn.household.locale.Day(heard.days->first));
    case Lack::kRoom:
      return WhyThereIsNoRoom(heard);
    default:
      return fmt::format("Did you want to {}?", Restated(turn, heard, meaning));
  }
}

}  // namespace kept::conversation
