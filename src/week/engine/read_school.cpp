// Closures, late starts and early ends.
#include "language/sentence.h"
#include "language/times.h"
#include "week/engine/readings.h"

namespace kept::week {
namespace {

using enum Tag;

// A time with no am or pm is near the school day.
constexpr int kMidSchoolDay = 12 * 60;

// Whether the notice's own clause is about something else: "Library closed", "Half term disco".
bool IsAboutSomethingElse(const Title& title, const Term& notice) {
  return std::ranges::any_of(title.terms, [&](const Term& term) {
    const bool comes_first = &term < &notice;
    const bool is_its_reason =
        !comes_first && (title.At(&term - title.terms.data() - 1).key == "for" ||
                         notice.Is({kEarlyEnd, kLateStart}));
    return term.clause == notice.clause && term.Is(kNotClosure) && !is_its_reason;
  });
}

bool HasUnknownWordsAround(const Title& title, const Term& notice) {
  const std::ptrdiff_t at = &notice - title.terms.data();
  return std::ranges::any_of(std::array{at - 1, at + 1}, [&](std::ptrdiff_t index) {
    const Term& term = title.At(index);
    return term.clause == notice.clause && (term.IsUnknown() || term.Is(kPastime)) &&
           !Contains({"begin", "start", "end", "observed"}, term.key);
  });
}

const Term* NoticeIn(const Title& title, bool is_schools) {
  for (const Tags sort :
       {Tags(kEarlyEnd, kLateStart), Tags(kClosed), Tags(kBreak), Tags(kHoliday)}) {
    for (const Term& term : title.terms) {
      const bool is_of_school = is_schools || title.Has(kSchool) || !sort.Has(kHoliday);
      const bool stands = term.Is(kClosed)
                              ? !title.At(&term - title.terms.data() - 1).Is(kNotClosure) ||
                                    title.At(&term - title.terms.data() - 1).clause != term.clause
                              : !IsAboutSomethingElse(title, term);
      if (term.Is(sort) && is_of_school && stands) return &term;
    }
  }
  return nullptr;
}

// "Grades 3-5", "Year 6", as ages. A British year starts younger than an American grade.
std::optional<std::pair<int, int>> AgesIn(const Title& title) {
  const Term* grade = title.First(kGrade);
  std::optional<std::pair<int, int>> ages;
  for (std::ptrdiff_t at = grade == nullptr ? -1 : grade - title.terms.data() + 1; at > 0; ++at) {
    const Term& term = title.At(at);
    if (Contains({"and", "to"}, term.key)) continue;
    if (term.key != "k" &&
        (!term.IsNumber() || term.key.size() > 2 || Contains({"am", "pm"}, title.At(at + 1).key)))
      break;
    const int age = (term.key == "k" ? 0 : std::stoi(term.key)) + 5;
    ages = std::pair(ages ? ages->first : age - (grade->key.starts_with('y') ? 1 : 0), age + 1);
  }
  if (ages) return ages;
  if (title.Has(kUnderFive)) return std::pair(0, 4);
  if (title.Has(kFirstYear)) return std::pair(4, 6);
  return title.Has(kTeens) ? std::optional(std::pair(kAgeToGoAlone, 20)) : std::nullopt;
}

Texts PupilsMeant(const Reader& reader, const Entry& entry) {
  const Roster& roster = reader.roster;
  if (Texts named = Among(entry.named, roster.children); !named.empty()) return named;
  const Texts own = Among(entry.source->people, roster.children);
  const auto ages = AgesIn(*entry.title);
  // A nursery's own calendar calls itself that.
  const bool is_its_own_name =
      entry.title->Has(kUnderFive) && reader.TitleOf(entry.source->name)->Has(kUnderFive);
  if (ages && !is_its_own_name)
    return roster.Aged(own.empty() ? roster.children : own, ages->first, ages->second);
  const Texts at_school = roster.Aged(roster.children, 5, 20);
  return ChildrenMeant(reader, entry, at_school.empty() ? roster.children : at_school);
}

}  // namespace

bool ReadSchoolNotice(const Reader& reader, Entry& entry) {
  const Title& title = *entry.title;
  const bool is_schools = entry.source->is_school;
  const Term* notice = title.Has({kClosed, kBreak, kHoliday, kEarlyEnd, kLateStart})
                           ? NoticeIn(title, is_schools)
                           : nullptr;
  if (notice == nullptr || title.Has({kDoubt, kSick})) return false;
  if (title.Has(kStillOpen) && !(notice->Is(kClosed) && AgesIn(title))) return false;
  if (title.Has(kCancelled) && !notice->Is(kClosed) && !title.Has(kNotClosure)) return false;

  const bool moves_a_time = notice->Is({kEarlyEnd, kLateStart});
  const bool is_whole_day = entry.event.all_day || entry.end - entry.start >= 5 * 60;
  if (!is_schools) {
    const bool says_school = notice->Is(kClosed) || title.Has({kSchool, kKids}) ||
                             !Among(entry.named, reader.roster.children).empty();
    const bool is_an_adults =
        !Among(entry.named, reader.roster.adults).empty() || !OwnerOf(reader, entry).empty();
    if (!says_school && (is_an_adults || title.Has({kAway, kPlace, kReminder}))) return false;
    if (title.At(0).Is(kReminder) ||
        (!notice->Is(kClosed) && !says_school && HasUnknownWordsAround(title, *notice)))
      return false;
    // "Early release pickup" is the run itself.
    if (moves_a_time && !entry.event.all_day && title.Has({kFetch, kTake}) &&
        title.First({kFetch, kTake})->clause <= notice->clause)
      return false;
  }
  if (!moves_a_time && !notice->Is(kClosed) && !is_whole_day) return false;
  if (notice->Is(kHoliday) && Contains({"closed", "closure", "shut", "break"}, notice->key) &&
      !title.Has(kSchool) && title.At(notice - title.terms.data() - 1).IsUnknown() &&
      title.At(notice - title.terms.data() - 1).clause == notice->clause &&
      !title.SharesASubject(*reader.TitleOf(entry.source->name)))
    entry.is_unsure = true;

  entry.people = PupilsMeant(reader, entry);
  entry.sense = notice->Is(kEarlyEnd)    ? Sense::kEarlyEnd
                : notice->Is(kLateStart) ? Sense::kLateStart
                                         : Sense::kNoSchool;
  if (entry.is_unsure || (entry.people.empty() && !reader.roster.children.empty()))
    entry.sense = Sense::kNothing;
  if (moves_a_time) ReadSchoolTime(reader, entry);
  if (!is_schools) ReadCarers(reader, entry);
  return true;
}

void ReadSchoolTime(const Reader& reader, Entry& entry) {
  for (const std::string* text : {&entry.event.title, &entry.event.notes}) {
    const std::vector<language::Token> tokens = language::ReadSentence(*text);
    const auto time = std::ranges::find(tokens, "#time", &language::Token::word);
    if (const auto said =
            time != tokens.end() ? AsClockTime(*time) : TimeAfter(tokens, {"at", "until", "from"}))
      entry.time = said->NearTo(kMidSchoolDay);
    if (!entry.minutes) entry.minutes = MinutesIn(tokens);
    if (entry.time) break;
  }
  if (const auto hours = entry.title->Hours())
    entry.time = entry.sense == Sense::kEarlyEnd ? hours->second : hours->first;
  if (entry.time || entry.event.all_day) return;
  // It is entered at the new time, or for the hours up to it.
  const int start = reader.zone.TimeOfDay(entry.start);
  const bool begins_at_it = start >= (entry.sense == Sense::kEarlyEnd ? 11 * 60 : 9 * 60 + 15);
  entry.time = begins_at_it ? start : reader.zone.TimeOfDay(entry.end);
}

}  // namespace kept::week
