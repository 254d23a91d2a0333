#include "agenda/ical/zones.h"

#include <unicode/timezone.h>

#include <algorithm>
#include <limits>

#include "agenda/ical/rule.h"
#include "core/error.h"
#include "core/text.h"

namespace kept::ical {
namespace {

constexpr std::size_t kMaxTransitions = 20'000;

TimeZone SystemZone(const std::string& name) {
  icu::UnicodeString from_windows;
  UErrorCode status = U_ZERO_ERROR;
  // Some programs put a path of their own in front, as in /mozilla.org/20050126_1/Europe/Paris.
  for (std::string rest = name; !rest.empty();
       rest.erase(0, std::min(rest.find('/'), rest.size() - 1) + 1)) {
    try {
      return TimeZone::Named(FoldCase(rest) == "utc" ? "UTC" : rest);
    } catch (const Error&) {
      continue;
    }
  }
  icu::TimeZone::getIDForWindowsID(icu::UnicodeString::fromUTF8(name), nullptr, from_windows,
                                   status);
  std::string iana;
  if (from_windows.toUTF8String(iana).empty()) {
    throw Error(Fault::kInvalid, "its time zone \"{}\" is unknown", Shorten(name, 60));
  }
  return TimeZone::Named(iana);
}

}  // namespace

Zone::Zone(const Component& described, Seconds horizon, std::int64_t& budget) {
  std::map<Seconds, Seconds> offsets_before;
  for (const Component& part : described.children) {
    const Seconds before = ParseOffset(part.Keyword("TZOFFSETFROM"));
    const Seconds after = ParseOffset(part.Keyword("TZOFFSETTO"));
    const auto add = [&](Seconds wall) {
      if (offsets_.size() > kMaxTransitions)
        throw Error(Fault::kInvalid, "its time zone changes too often");
      offsets_[wall - before] = after;
    };
    const Stamp first = ParseStamp(part.Keyword("DTSTART"), "time zone's start");
    add(first.wall);
    offsets_before[first.wall] = before;
    for (const Property& property : part.properties) {
      if (property.name() == "RDATE") {
        for (const auto& value : Split(property.value(), ','))
          add(ParseStamp(value, "time zone's date").wall);
      } else if (property.name() == "RRULE") {
        const Rule rule = Rule::Parse(property.value());
        const Seconds last = rule.until ? std::min(rule.until->wall + kDay, horizon) : horizon;
        rule.Expand(first, 0, last, budget, add);
      }
    }
  }
  offsets_[std::numeric_limits<Seconds>::min()] = offsets_before.begin()->second;
}

Seconds Zone::OffsetAt(Seconds utc) const {
  if (!offsets_.empty()) return std::prev(offsets_.upper_bound(utc))->second;
  constexpr Seconds kFarthestMinute = 1'000'000'000;
  const auto minute = static_cast<Minute>(std::clamp(utc / 60, -kFarthestMinute, kFarthestMinute));
  return Seconds{system_.OffsetAt(minute)} * 60;
}

Seconds Zone::ToUtc(Seconds wall) const {
  const Seconds before = OffsetAt(wall - kDay);
  const Seconds after = OffsetAt(wall + kDay);
  const bool is_after =
      before != after && OffsetAt(wall - before) != before && OffsetAt(wall - after) == after;
  return wall - (is_after ? after : before);
}

void Zones::Enter(const Component& calendar) {
  described_.clear();
  by_name_.clear();
  for (const Component& child : calendar.children) {
    if (child.name == "VTIMEZONE" && !child.children.empty())
      described_.emplace(child.Text("TZID"), &child);
  }
}

const Zone& Zones::Named(const std::string& name) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return *found->second;
  const auto described = described_.find(name);
  const std::string key = described == described_.end() ? name : Serialize(*described->second);
  auto known = known_.find(key);
  if (known == known_.end()) {
    known = known_
                .emplace(key, described == described_.end()
                                  ? Zone(SystemZone(name))
                                  : Zone(*described->second, horizon_, budget_))
                .first;
  }
  by_name_[name] = &known->second;
  return known->second;
}

Moment Zones::Read(const Property& property, std::string_view value) {
  const Stamp stamp = ParseStamp(value, property.name());
  if (stamp.is_utc) return {stamp, &utc_};
  const std::string name = stamp.is_date ? "" : property.Parameter("TZID");
  return {stamp, name.empty() ? &home_ : &Named(name), name.empty()};
}

}  // namespace kept::ical
