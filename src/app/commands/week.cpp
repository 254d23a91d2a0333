#include "app/shell.h"

namespace kept {
namespace {

std::string DayForPeople(const Locale& locale, const Json& day) {
  std::string lines;
  for (const Json& one : day.at("unusual"))
    lines += fmt::format("  {}: {}\n", Printable(TextMember(one, "name")), TextMember(one, "text"));
  for (const Json& run : day.at("runs"))
    lines += Printable(fmt::format("  {}  {}. {}", TextMember(run, "when"),
                                   TextMember(run, "title"), TextMember(run, "summary"))) +
             "\n";
  return lines.empty() ? ""
                       : fmt::format("\n{}\n{}",
                                     locale.Day(ParseDate(TextMember(day, "date"), "date")), lines);
}

}  // namespace

void Shell::Week(const WeekRequest& flags) {
  const Json week = Ask(flags);
  std::string text = week.at("problems").empty() || week.at("simulated") == true
                         ? Printable(TextMember(week, "speech")) + "\n"
                         : "";
  for (const Json& problem : week.at("problems"))
    text += Printable(TextMember(problem, "text")) + "\n";
  for (const Json& spot : week.at("problems").empty() ? Json::array() : week.at("blind_spots"))
    text += Printable(spot.get<std::string>()) + "\n";
  for (const Json& question : week.at("questions"))
    text += Printable(TextMember(question, "question")) + "\n";
  for (const Json& day : week.at("days"))
    text += DayForPeople(Locale(TextMember(week, "locale")), day);
  Print(week, text);
}

}  // namespace kept
