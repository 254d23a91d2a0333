#include "agenda/ical/expand.h"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

#include "agenda/ical/rule.h"
#include "core/error.h"
#include "core/text.h"

namespace kept::ical {
namespace {

constexpr std::size_t kMaxOccurrences = 1'000'000;
constexpr std::size_t kMaxTextBytes = 2000;

constexpr std::size_t kMaxNotesBytes = 200;

// An invitation that the calendar's own address has declined blocks no time.
void AddAttendee(const Property& attendee, const std::string& owner, Details& details) {
  const std::string name = attendee.Parameter("CN");
  const std::string uri = FoldCase(Trim(attendee.value()));
  const std::string address = uri.substr(uri.find(':') + 1);
  const std::string answer = FoldCase(attendee.Parameter("PARTSTAT"));
  const bool is_owner = !owner.empty() && address == owner;
  details.is_tentative |= is_owner && answer == "tentative";
  if (answer != "declined") {
    details.attendees += name + ", ";
    return;
  }
  details.is_free |= is_owner;
  details.declined += (name.empty() ? address.substr(0, address.find('@')) : name) + ", ";
}

Details DetailsOf(const Component& event, const std::string& owner = "") {
  const std::string outlook = event.Keyword("X-MICROSOFT-CDO-BUSYSTATUS");
  const std::string access = event.Keyword("CLASS");
  Details details{.uid = event.Text("UID"),
                  .title = Shorten(event.Text("SUMMARY"), kMaxTextBytes),
                  .location = Shorten(event.Text("LOCATION"), kMaxTextBytes),
                  .is_tentative = event.Keyword("STATUS") == "TENTATIVE" || outlook == "TENTATIVE",
                  .is_private = access == "PRIVATE" || access == "CONFIDENTIAL",
                  .is_free = event.Keyword("TRANSP") == "TRANSPARENT" || outlook == "FREE",
                  .in_series = IsRecurring(event) || event.Find("RECURRENCE-ID") != nullptr,
                  .reminders = static_cast<int>(
                      std::ranges::count(event.children, "VALARM", &Component::name))};
  for (const Property& property : event.properties) {
    if (property.name() == "CATEGORIES") details.labels.append(property.value()).append(" ");
    if (property.name() == "ATTENDEE") AddAttendee(property, owner, details);
  }
  const std::string description = event.Text("DESCRIPTION");
  for (auto at = description.find('#');
       at != description.npos && details.labels.size() < kMaxTextBytes;
       at = description.find('#', at + 1)) {
    details.labels += description.substr(at, std::min<std::size_t>(
                                                 description.find_first_of(" \n", at) - at, 40)) +
                      " ";
  }
  details.labels = Shorten(details.labels, kMaxTextBytes);
  details.attendees = Shorten(details.attendees, kMaxTextBytes);
  details.declined = Shorten(details.declined, kMaxTextBytes);
  details.notes = Shorten(description, kMaxNotesBytes);
  return details;
}

Length LengthOf(const Component& event, const Moment& first, Zones& zones) {
  Length length;
  if (const Property* end = event.Find("DTEND"); end != nullptr && !end->value().empty()) {
    const Moment last = zones.Read(*end);
    if (first.stamp.is_date) {
      length.days = (last.stamp.wall - first.stamp.wall + kDay - 1) / kDay;
    } else {
      length.seconds = last.Utc() - first.Utc();
    }
    if (length.seconds < 0 || (first.stamp.is_date && last.stamp.wall < first.stamp.wall)) {
      throw Error(Fault::kInvalid, "it ends before it starts");
    }
  } else if (const Property* duration = event.Find("DURATION")) {
    length = ParseLength(duration->value(), "DURATION");
  }
  if (!first.stamp.is_date) return length;
  return {std::max<std::int64_t>(length.days + (length.seconds + kDay - 1) / kDay, 1), 0};
}

// The last start, in UTC, that a rule allows.
Seconds LastStart(const Stamp& until, const Moment& first) {
  const Seconds time = until.wall - StartOfDay(until.wall);
  // Against dates, a time at either end of a UTC day stands for that date.
  const bool means_date = until.is_date || (first.stamp.is_date && (time == 0 || time == kDay - 1));
  if (means_date) return first.zone->ToUtc(StartOfDay(until.wall) + kDay) - 1;
  return until.is_utc ? until.wall : first.zone->ToUtc(until.wall);
}

// The start, in UTC, of the occurrence that an RDATE, EXDATE or RECURRENCE-ID names in a series.
Seconds NamedStart(const Moment& named, const Moment& first) {
  const Seconds date = StartOfDay(named.stamp.wall);
  if (first.stamp.is_date) {
    const bool is_converted = named.stamp.is_utc && date != named.stamp.wall;
    return first.zone->ToUtc(is_converted ? StartOfDay(first.zone->ToWall(named.stamp.wall))
                                          : date);
  }
  if (!named.stamp.is_date)
    return named.is_floating ? first.zone->ToUtc(named.stamp.wall) : named.Utc();
  return first.zone->ToUtc(date + first.stamp.wall - StartOfDay(first.stamp.wall));
}

// The occurrences of one VEVENT that overlap a window.
class Starts {
 public:
  Starts(const Component& event, Zones& zones, Seconds from, Seconds to)
      : zones_(zones),
        from_(from),
        to_(to),
        first_(zones.Read(*event.Find("DTSTART"))),
        length_(LengthOf(event, first_, zones)) {
    Add(first_, length_);
  }

  void AddRule(const Rule& rule, std::int64_t& budget) {
    const Seconds last = rule.until ? std::min(LastStart(*rule.until, first_), to_) : to_;
    const Seconds reach = (length_.days + 2) * kDay + length_.seconds;
    // Enough for an hourly event, however long the window.
    const auto most = static_cast<std::size_t>(10'000 + (to_ - from_) / 3600);
    rule.Expand(first_.stamp, from_ - reach, last + kDay, budget, [&](Seconds wall) {
      const Moment moment{{first_.stamp.is_date ? StartOfDay(wall) : wall}, first_.zone};
      if (moment.Utc() <= last) Add(moment, length_);
      if (ends_.size() > most)
        throw Error(Fault::kInvalid, "it repeats more than {} times in these dates", most);
    });
  }

  void AddDates(const Property& dates) {
    for (const std::string& value : Split(dates.value(), ',')) {
      const std::size_t slash = value.find('/');
      const Seconds start = NamedStart(zones_.Read(dates, value.substr(0, slash)), first_);
      Length length = length_;
      if (slash != value.npos) {
        const std::string end = value.substr(slash + 1);
        length = end.starts_with('P')
                     ? ParseLength(end, "RDATE")
                     : Length{0, std::max<Seconds>(zones_.Read(dates, end).Utc() - start, 0)};
      }
      Keep(start, length.days == 0 ? start + length.seconds
                                   : EndOf({{first_.zone->ToWall(start)}, first_.zone}, length));
    }
  }

  void Exclude(const Moment& named) {
    if (named.stamp.is_date) {
      ends_.erase(ends_.lower_bound(first_.zone->ToUtc(named.stamp.wall)),
                  ends_.lower_bound(first_.zone->ToUtc(named.stamp.wall + kDay)));
    } else {
      ends_.erase(NamedStart(named, first_));
    }
  }

  const Moment& first() const { return first_; }
  const std::map<Seconds, Seconds>& ends() const { return ends_; }

 private:
  static Seconds EndOf(const Moment& start, const Length& length) {
    return start.zone->ToUtc(start.stamp.wall + length.days * kDay) + length.seconds;
  }
  void Add(const Moment& start, const Length& length) { Keep(start.Utc(), EndOf(start, length)); }
  void Keep(Seconds start, Seconds end) {
    if (start < to_ && (end > from_ || start >= from_)) ends_[start] = end;
  }

  Zones& zones_;
  Seconds from_;
  Seconds to_;
  Moment first_;
  Length length_;
  std::map<Seconds, Seconds> ends_;  // by start
};

}  // namespace

struct Expansion::Series {
  std::vector<const Component*> masters;
  std::vector<const Component*> overrides;
};

long SequenceOf(const Component& event) {
  return std::strtol(event.Keyword("SEQUENCE").c_str(), nullptr, 10);
}

bool IsRecurring(const Component& event) {
  return !event.Keyword("RRULE").empty() || event.Find("RDATE") != nullptr;
}

Expansion::Expansion(TimeZone home, Seconds from, Seconds to)
    : zones_(home, to + 800 * kDay), from_(from), to_(to) {}

void Expansion::Add(std::string_view bytes) {
  const Component calendar = ParseCalendar(bytes);
  if (!calendar.is_closed)
    problems.emplace_back("The calendar is cut short: it has no END:VCALENDAR line.");
  zones_.Enter(calendar);
  owner_ = FoldCase(Trim(calendar.Text("X-WR-CALNAME")));
  std::vector<Series> all;
  std::unordered_map<std::string, std::size_t> by_uid;
  for (const Component& event : calendar.children) {
    if (event.name != "VEVENT") continue;
    const std::string uid = event.Text("UID");
    const std::size_t index =
        uid.empty() ? all.size() : by_uid.emplace(uid, all.size()).first->second;
    if (index == all.size()) all.emplace_back();
    (event.Find("RECURRENCE-ID") == nullptr ? all[index].masters : all[index].overrides)
        .push_back(&event);
  }
  for (const Series& series : all) {
    AddSeries(series);
    if (IsFull()) {
      throw Error(Fault::kInvalid, "The calendar has more than {} events in these dates.",
                  kMaxOccurrences);
    }
  }
  ++files_;
}

bool Expansion::IsFull() const { return occurrences.size() > kMaxOccurrences; }

void Expansion::AddSeries(const Series& series) {
  // Of several versions of one thing, the highest SEQUENCE counts, and then the last written.
  std::map<std::pair<Seconds, std::string>, const Component*> newest;
  const auto offer = [&](const Component* event, std::pair<Seconds, std::string> key) {
    const Component*& held = newest[std::move(key)];
    if (held == nullptr || SequenceOf(*event) >= SequenceOf(*held)) held = event;
  };
  const auto is_current = [&](const Component* master) {
    return std::ranges::none_of(series.masters, [&](const Component* other) {
      return SequenceOf(*other) > SequenceOf(*master);
    });
  };
  for (const Component* master : series.masters) {
    // Some publishers give different events one UID; those are all kept.
    if (series.masters.size() > 100 || is_current(master))
      offer(master, {0, master->Keyword("DTSTART") + master->Text("SUMMARY") + "."});
  }
  std::vector<const Component*> readable;
  for (const Component* event : series.overrides) {
    try {
      offer(event, {zones_.Read(*event->Find("RECURRENCE-ID")).Utc(), ""});
      readable.push_back(event);
    } catch (const Error& error) {
      Report(*event, error.what());
    }
  }
  for (const auto& [key, event] : newest) {
    try {
      AddEvent(*event, key.second.empty() ? std::vector<const Component*>() : readable);
    } catch (const Error& error) {
      Report(*event, error.what());
    }
  }
}

void Expansion::AddEvent(const Component& event, const std::vector<const Component*>& overrides) {
  if (event.Keyword("STATUS") == "CANCELLED") return;
  if (!event.is_closed) throw Error(Fault::kInvalid, "it has no END:VEVENT line");
  if (event.Find("DTSTART") == nullptr) throw Error(Fault::kInvalid, "it has no DTSTART");
  const Property* replaces = event.Find("RECURRENCE-ID");
  Starts starts(event, zones_, from_, to_);
  for (const Property& property : event.properties) {
    if (replaces != nullptr || Trim(property.value()).empty()) continue;
    if (property.name() == "RRULE") starts.AddRule(Rule::Parse(property.value()), budget_);
    if (property.name() == "RDATE") starts.AddDates(property);
  }
  for (const Property& property : event.properties) {
    if (replaces != nullptr || property.name() != "EXDATE") continue;
    for (const auto& value : Split(Trim(property.value()), ','))
      starts.Exclude(zones_.Read(property, value));
  }
  for (const Component* other : overrides)
    starts.Exclude(zones_.Read(*other->Find("RECURRENCE-ID")));
  if (starts.ends().empty()) return;

  Details& details = details_.emplace_back(DetailsOf(event, owner_));
  details.file = files_;
  if (!IsUtf8(details.title + details.location)) {
    problems.push_back(fmt::format(
        "\"{}\" is not in UTF-8, so some of its letters are lost. Save the calendar as UTF-8.",
        Shorten(details.title, 60)));
  }
  for (const auto& [start, end] : starts.ends()) {
    const Seconds original = replaces != nullptr ? zones_.Read(*replaces).Utc()
                             : details.in_series ? start
                                                 : 0;
    occurrences.push_back({&details, start, end, original, starts.first().stamp.is_date});
  }
}

void Expansion::Report(const Component& event, std::string_view problem) {
  const bool is_secret = DetailsOf(event).is_private || event.Text("SUMMARY").empty();
  problems.push_back(fmt::format("\"{}\" was left out: {}.",
                                 Shorten(event.Text(is_secret ? "UID" : "SUMMARY"), 60), problem));
}

}  // namespace kept::ical
