#include "app/commands/agenda.h"

#include <algorithm>
#include <tuple>

#include "agenda/ical/expand.h"
#include "connectors/calendar.h"
#include "core/json.h"
#include "core/posix.h"
#include "core/text.h"

namespace kept {
namespace {

using ical::Occurrence;

std::string Format(ical::Seconds time) { return FormatInstant(FromMillis(time * 1000)); }

std::string AsJson(const Occurrence& each, const ical::Zone& zone) {
  const auto format = [&](ical::Seconds time) {
    return each.all_day ? Format(zone.ToWall(time)).substr(0, 10) : Format(time);
  };
  return fmt::format(R"({{"title":{},"start":"{}","end":"{}","all_day":{}}})",
                     DumpJson(each.details->title), format(each.start), format(each.end),
                     each.all_day);
}

std::string AsLine(const Occurrence& each, const ical::Zone& zone) {
  const std::string start = Format(zone.ToWall(each.start));
  const std::string end = Format(zone.ToWall(each.all_day ? each.end - 1 : each.end));
  const std::string times =
      each.all_day ? "all day" : start.substr(11, 5) + "-" + end.substr(11, 5);
  const bool ends_later = end.substr(0, 10) != start.substr(0, 10);
  return fmt::format("{}  {:11}  {}{}\n", start.substr(0, 10), times,
                     Printable(each.details->title),
                     ends_later ? " (until " + end.substr(0, 10) + ")" : "");
}

}  // namespace

void PrintAgenda(const AgendaFlags& flags, bool json) {
  const TimeZone home =
      flags.zone.empty() ? TimeZone::OfThisMachine() : TimeZone::Named(flags.zone);
  const Date from = ParseDate(flags.from, "--from");
  const Date to = ParseDate(flags.to, "--to");
  if (to < from) throw Error(Fault::kInvalid, "--to must not be before --from.");
  ical::Expansion expansion(home, ical::Seconds{home.At(from, 0)} * 60,
                            ical::Seconds{home.At(to, 0)} * 60);
  expansion.Add(connectors::ReadCalendarFile(flags.ics));
  std::ranges::stable_sort(expansion.occurrences, {}, [](const Occurrence& each) {
    return std::tuple(each.start, !each.all_day);
  });

  const ical::Zone zone(home);
  std::string text;
  for (const Occurrence& each : expansion.occurrences) {
    if (json && !text.empty()) text += ',';
    text += json ? AsJson(each, zone) : AsLine(each, zone);
  }
  WriteAll(fileno(stdout), json           ? "[" + text + "]\n"
                           : text.empty() ? "Nothing is on in those dates.\n"
                                          : text);
  for (const std::string& problem : expansion.problems)
    fmt::print(stderr, "kept: {}\n", Printable(problem));
}

}  // namespace kept
