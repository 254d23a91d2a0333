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
  // "Midterms" are exams, and whatever comes before a last word "holiday" only names it.
  if (FoldCase(notice.text) == "midterms") return true;
  if (notice.key == "holiday" && &notice == &title.terms.back() && !title.At(0).Is(kNotClosure))
    return false;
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
           term.key != "observed";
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

using Ages = std::optional<std::pair<int, int>>;

// "Grades 3-5", "Year 6", "P4".  A British year starts younger than an American grade.
Ages AgesOfGrades(const Title& title) {
  const Term* grade = title.First(kGrade);
  for (std::ptrdiff_t at = 0; at < std::ssize(title.terms) && grade == nullptr; ++at) {
    if (Contains({"Y", "G", "P"}, title.At(at).text) && title.At(at + 1).gap.empty())
      grade = &title.At(at);
  }
  // "P1-P7 attend as normal" says whom it is not for.
  const auto exempts = [&](const Term& term) {
    return term.clause == grade->clause &&
           (term.Is(kStillOpen) || Contains({"normal", "usual"}, term.key));
  };
  if (grade != nullptr && std::ranges::any_of(title.terms, exempts)) return std::nullopt;
  Ages ages;
  for (std::ptrdiff_t at = grade == nullptr ? -1 : grade - title.terms.data() + 1; at > 0; ++at) {
    const Term& term = title.At(at);
    if (Contains({"and", "to"}, term.key)) continue;
    if (term.key != "k" &&
        (!term.IsNumber() || term.key.size() > 2 || Contains({"am", "pm"}, title.At(at + 1).key)))
      break;
    const int age = (term.key == "k" ? 0 : std::stoi(term.key)) + 5;
    ages = std::pair(ages ? ages->first : age - (grade->key.starts_with('g') ? 0 : 1), age + 1);
  }
  return ages;
}

// "5th grade", and Ireland's "6th class", which is a year older.
Ages AgesOfOrdinals(const Title& title) {
  Ages ages;
  int least = 0;
  for (std::ptrdiff_t at = 0; at < std::ssize(title.terms); ++at) {
    const Term& number = title.At(at);
    if (!number.IsNumber() || number.key.size() > 2 ||
        !Contains({"st", "nd", "rd", "th"}, title.At(at + 1).key))
      continue;
    const int age = std::stoi(number.key) + 5;
    const Term& noun = title.At(at + 2);
    if (least == 0) least = age;
    if (noun.key == "class" || (noun.Is(kGrade) && noun.key.starts_with('g')))
      ages = std::pair(least, age + (noun.key == "class" ? 2 : 1));
  }
  return ages;
}

Ages AgesIn(const Title& title) {
  if (const Ages ages = AgesOfGrades(title)) return ages;
  if (const Ages ages = AgesOfOrdinals(title)) return ages;
  if (title.At(0).key == "senior" && title.At(1).Is(kOnly)) return std::pair(16, 20);
  // In "2 hours late, no morning preschool" that is an aside.
  const Term* moved = title.First({kLateStart, kEarlyEnd});
  const Term* infants = title.First(kUnderFive);
  const auto denies = [&](const Term& term) {
    return term.clause == infants->clause && (term.key == "no" || term.key.starts_with("no "));
  };
  if (infants != nullptr && (moved == nullptr || std::ranges::none_of(title.terms, denies)))
    return std::pair(0, 4);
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

const Term& Before(const Title& title, const Term& term) {
  const Term& before = title.At(&term - title.terms.data() - 1);
  return before.clause == term.clause ? before : title.At(-1);
}

// "Students finish 12:30", "School opens at 10": only the time tells it from a usual day.
bool ReadMovedTime(const Reader& reader, Entry& entry) {
  const Title& title = *entry.title;
  const bool is_of_school = entry.source->is_school || (title.Has(kSchool) && !entry.Repeats());
  for (const Term& verb : title.terms) {
    const Term& subject = Before(title, verb);
    const bool is_schools_own = subject.Is({kSchool, kSchoolDay, kKids, kSmall}) ||
                                subject.IsNumber() || reader.roster.IsChild(subject.person);
    // From a school, "please collect at 1pm" says when it ends.
    const bool asks_to_fetch =
        entry.source->is_school && verb.Is(kFetch) && !title.Has({kErrand, kAtSchool});
    const bool says_when = is_of_school && verb.Is({kOpens, kEnds});
    if (!is_schools_own || (!asks_to_fetch && !says_when)) continue;
    const auto is_something_else = [&](const Term& term) {
      return term.clause == verb.clause && &term < &verb &&
             term.Is({kNotClosure, kAtSchool, kPastime}) && !term.Is(kSchoolDay);
    };
    if (std::ranges::any_of(title.terms, is_something_else) ||
        (title.Has({kAtSchool, kAway, kCamp, kPastime, verb.Is(kFetch) ? kCamp : kFetch}) &&
         subject.Is(kSmall)))
      continue;
    entry.sense = verb.Is(kOpens) ? Sense::kLateStart : Sense::kEarlyEnd;
    ReadSchoolTime(reader, entry);
    // A nursery's day ends later than a school's.
    const Texts& pupils = entry.source->people;
    const bool is_nursery =
        title.Has(kUnderFive) || (!pupils.empty() && reader.roster.Aged(pupils, 0, 4) == pupils);
    const auto [least, most] = verb.Is(kOpens)
                                   ? std::pair(9 * 60 + 20, 13 * 60)
                                   : std::pair(10 * 60, (is_nursery ? 17 * 60 : 14 * 60 + 50) - 1);
    if (entry.time >= least && entry.time <= most) return true;
  }
  return false;
}

// A family's calendar has its adults' half days and holidays too.
bool IsOfSchool(const Reader& reader, const Entry& entry, const Term& notice) {
  const Title& title = *entry.title;
  const bool says_school = notice.Is(kClosed) || title.Has({kSchool, kKids}) ||
                           !Among(entry.named, reader.roster.children).empty();
  const bool is_an_adults =
      !Among(entry.named, reader.roster.adults).empty() || !OwnerOf(reader, entry).empty();
  if (title.At(0).Is(kReminder) || (!says_school && (is_an_adults || title.Has({kAway, kPlace}) ||
                                                     HasUnknownWordsAround(title, notice))))
    return false;
  // "Early release pickup" is the run itself.
  const Term* run = title.First({kFetch, kTake});
  return entry.event.all_day || run == nullptr;
}

bool IsTakenBack(const Title& title, const Term& notice) {
  const Term* open = title.First(kStillOpen);
  const bool stays_open =
      open != nullptr &&
      (open->clause == notice.clause ||
       !(notice.Is(kClosed) || Before(title, *open).Is({kNotClosure, kDayCare})));
  const Term* off = title.First(kCancelled);
  return stays_open || (off != nullptr && !notice.Is(kClosed) && !title.Has(kNotClosure));
}

// A holiday's name may only be a theme: "Thanksgiving potluck", "Field trip - Veterans Day museum".
bool IsOnlyATheme(const Title& title, const Term& notice) {
  const Term& after = title.At(&notice - title.terms.data() + 1);
  const bool goes_on = after.clause == notice.clause &&
                       (after.IsUnknown() || after.Is({kPlain, kErrand, kPastime})) &&
                       !Contains({"observed", "observance", "weekend"}, after.key) &&
                       !Contains({"closed", "shut"}, notice.key);
  return !notice.Is({kClosed, kBreak, kEarlyEnd, kLateStart}) && (goes_on || title.Has(kAtSchool));
}

bool ReadNamedNotice(const Reader& reader, Entry& entry) {
  const Title& title = *entry.title;
  const Term* notice = NoticeIn(title, entry.source->is_school);
  if (notice == nullptr || IsTakenBack(title, *notice) || IsOnlyATheme(title, *notice))
    return false;
  if (!entry.source->is_school && !IsOfSchool(reader, entry, *notice)) return false;
  if (notice->Is({kEarlyEnd, kLateStart})) {
    entry.sense = notice->Is(kEarlyEnd) ? Sense::kEarlyEnd : Sense::kLateStart;
    ReadSchoolTime(reader, entry);
    return true;
  }
  // "Annexe closed".
  entry.is_unsure = Contains({"closed", "closure", "shut"}, notice->key) &&
                    Before(title, *notice).IsUnknown() &&
                    !title.SharesASubject(*reader.TitleOf(entry.source->name));
  entry.sense = entry.is_unsure ? Sense::kNothing : Sense::kNoSchool;
  const bool is_in_the_morning = reader.zone.TimeOfDay(entry.start) < kMidSchoolDay;
  return (notice->Is(kClosed) && is_in_the_morning) || entry.event.all_day ||
         entry.end - entry.start >= 5 * 60;
}

}  // namespace

bool ReadSchoolNotice(const Reader& reader, Entry& entry) {
  if (entry.title->Has({kDoubt, kSick})) return false;
  const bool is_plainly_shut = entry.title->Has(kClosed);
  if ((is_plainly_shut || !ReadMovedTime(reader, entry)) && !ReadNamedNotice(reader, entry))
    return false;
  entry.people = PupilsMeant(reader, entry);
  if (entry.people.empty() && !reader.roster.children.empty()) entry.sense = Sense::kNothing;
  if (!entry.source->is_school) ReadCarers(reader, entry);
  return true;
}

void ReadSchoolTime(const Reader& reader, Entry& entry) {
  entry.time = entry.minutes = std::nullopt;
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
