// Who a title says will take and fetch a child.
#include "week/engine/readings.h"

namespace kept::week {
namespace {

using enum Tag;

constexpr Tags kCarerVerbs{kFetch, kTake, kDrive, kMinding};

// "No Jen", "Jen can't", "Jen?".
bool IsRuledOut(const Title& title, std::ptrdiff_t index) {
  const Term& name = title.At(index);
  const auto follows = [&](std::ptrdiff_t by) {
    return title.At(index + by).clause == name.clause && title.At(index + by).Is(kUnable);
  };
  return name.is_doubted ||
         (title.At(index - 1).Is(kNo) && title.At(index - 1).clause == name.clause) || follows(1) ||
         (title.At(index + 1).Is(kSmall) && follows(2));
}

// The verb that goes with a name: after it in "Tom drops, Gran collects", before it in "drop Tom,
// pickup Gran".
const Term* VerbOf(const Title& title, std::ptrdiff_t index, bool names_lead) {
  for (const int step : {names_lead ? 1 : -1, names_lead ? -1 : 1}) {
    for (std::ptrdiff_t at = index + step; title.At(at).clause == title.At(index).clause;
         at += step) {
      if (title.At(at).Is(kCarerVerbs)) return &title.At(at);
    }
  }
  return nullptr;
}

// "Gran's on pickups".
bool MeansIs(const Title& title, std::ptrdiff_t index) {
  return Contains({"on", "doing"}, title.At(index + 1).key);
}

// "Pick up from Gran's" and "Drop Eli at Jen's" say where, and not who.
bool IsTheOtherEnd(const Title& title, std::ptrdiff_t index) {
  // "To Jen's (she collects)" says both.
  if (std::ranges::any_of(title.terms, [](const Term& term) {
        return Contains({"she", "he", "they"}, term.key);
      }))
    return false;
  const Term& before = title.At(title.At(index - 1).key == "the" ? index - 2 : index - 1);
  return (Contains({"from", "at", "to"}, before.key) &&
          !Contains({"lift", "ride"}, title.At(index - 2).key)) ||
         title.At(index).gap.find('@') != std::string::npos;
}

// "Pick up Milo and Gran", but not "Drop Milo and Gran collects".
bool IsAPassenger(const Roster& roster, const Title& title, std::ptrdiff_t index) {
  const Term& next = title.At(title.At(index + 1).Is(kSmall) ? index + 2 : index + 1);
  return title.At(index - 1).key == "and" && roster.IsChild(title.At(index - 2).person) &&
         title.At(index - 3).Is({kFetch, kTake}) && !next.Is(kCarerVerbs);
}

// Empty for a term that is no grown-up.
std::string CarerAt(const Roster& roster, const Title& title, std::ptrdiff_t index) {
  const Term& term = title.At(index);
  if (!term.person.empty()) {
    const bool is_theirs = term.is_possessive && !IsAHome(title, index) &&
                           !title.At(index + 1).Is({kCustody, kCarerVerbs}) &&
                           !MeansIs(title, index);
    return roster.IsChild(term.person) || is_theirs ? "" : term.person;
  }
  if (term.Is({kRelative, kParent}))
    return term.is_possessive && !IsAHome(title, index) && !MeansIs(title, index) ? "" : term.text;
  if (term.Is(kLookedAfter)) return term.text;
  const Term& verb = title.At(title.At(index + 1).Is(kSmall) ? index + 2 : index + 1);
  const bool does_it =
      verb.clause == term.clause && (verb.Is({kDrive, kFetch, kTake}) &&
                                     (verb.text.ends_with("ing") || verb.text.ends_with('s')));
  const bool gives_a_lift = title.At(index - 2).Is(kDrive) &&
                            (title.At(index - 1).Is(kWith) || title.At(index - 1).key == "from");
  return term.IsUnknown() && term.IsCapitalised() && (does_it || gives_a_lift) ? term.text : "";
}

void ReadCarersIn(const Roster& roster, const Title& title, bool needs_a_verb, Entry& entry) {
  const Term* first_verb = title.First(kCarerVerbs);
  std::optional<bool> names_lead;
  for (std::ptrdiff_t i = 0; i < std::ssize(title.terms); ++i) {
    const std::string carer = CarerAt(roster, title, i);
    if (carer.empty() || (entry.IsRun() && IsTheOtherEnd(title, i)) ||
        IsAPassenger(roster, title, i))
      continue;
    if (IsRuledOut(title, i)) {
      entry.unable.push_back(carer);
      continue;
    }
    if (!names_lead)
      names_lead = first_verb == nullptr || &title.At(i) < first_verb ||
                   first_verb->clause != title.At(i).clause;
    const Term* verb = VerbOf(title, i, *names_lead);
    if ((verb == nullptr && needs_a_verb) || (verb != nullptr && verb->is_doubted) ||
        title.Has(kNeeded) > (verb != nullptr && !verb->Is(kDrive)))
      continue;
    const bool is_one_way = verb != nullptr && verb->Is(kTake) != verb->Is(kFetch);
    const bool takes = entry.IsRun() || !is_one_way || verb->Is(kTake);
    const bool fetches = entry.IsRun() || (is_one_way ? verb->Is(kFetch) : !title.Has(kOnly));
    if (takes && (entry.taker.empty() || is_one_way)) entry.taker = carer;
    if (fetches && (entry.fetcher.empty() || is_one_way)) entry.fetcher = carer;
  }
}

}  // namespace

void ReadCarers(const Reader& reader, Entry& entry) {
  entry.taker = entry.fetcher = "";
  entry.unable.clear();
  ReadCarersIn(reader.roster, *entry.title, false, entry);
  const auto is_open = [&] {
    return entry.taker.empty() && entry.fetcher.empty() && entry.unable.empty() &&
           !entry.title->Has(kNeeded);
  };
  if (is_open() && !entry.event.notes.empty())
    ReadCarersIn(reader.roster, *reader.TitleOf(entry.event.notes), true, entry);
  if (!is_open()) return;
  // It is in an adult's own calendar, or they alone are invited or tagged.
  const Texts adults = Among(entry.named, reader.roster.adults);
  if (entry.sense <= Sense::kActivity)
    entry.taker = entry.fetcher = adults.size() == 1 ? adults.front() : OwnerOf(reader, entry);
}

}  // namespace kept::week
