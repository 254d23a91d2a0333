#include "language/reader/event_match.h"

#include "language/names.h"
#include "language/reader/model.h"
#include "language/spelling.h"

namespace kept::language {
namespace {

using std::chrono::days;

constexpr float kGeneral = 0.45F;
constexpr float kImplied = 0.3F;
constexpr float kTelling = 0.2F;

constexpr std::string_view kEmptyWords =
    "@small|@cancel|@change|@agenda|@delete|a|to|at|in|on|of|s|is|are|it|off|up|out|time|no|not|go|"
    "going|get|gets|getting|got|do|does|doing|take|takes|taking|back|home|next|new|now|all|put|"
    "when|"
    "what|who|has|have|be|can|will|drive|driving|from|until|by|one|start|starts|so|or|you|there|"
    "day|"
    "late|early|ask|make|need|leave|run|instead|over|about|after|before|bring|cover|again|week";

bool IsGeneral(const std::string& concept_name) {
  return IsOneOf(concept_name,
                 "appointment|practice|lesson|meeting|club|session|visit|call|school|"
                 "work|night|team|even|morn|pickup|dropoff|kid|trip");
}

// "TKD", for taekwondo.
bool IsShortFor(const std::string& written, const std::string& said) {
  if (written.size() < 3 || said.size() < 6 || written.front() != said.front() ||
      written.find_first_of("aeiou") != written.npos)
    return false;
  std::size_t at = 0;
  return std::ranges::all_of(written,
                             [&](char letter) { return (at = said.find(letter, at) + 1) != 0; });
}

// "Practice" and "Otters v Reds" may be of any sport.
bool SaysNoActivity(const Texts& title) {
  return std::ranges::none_of(title, [](const std::string& word) {
    return TheLexicon().ClassOf(word) == "@activity" && !IsGeneral(word) && word != "game";
  });
}

bool AreAlike(const std::string& said, const std::string& written) {
  if (said == written || IsShortFor(written, said) || (said.size() > 5 && IsSlipFor(written, said)))
    return true;
  const auto [shorter, longer] =
      std::minmax(said, written, [](const auto& a, const auto& b) { return a.size() < b.size(); });
  return shorter.size() >= (IsOneOf(shorter, "gym|vet|gp") ? 3U : 4U) &&
         longer.starts_with(shorter) && !IsGeneral(shorter) &&
         !IsOneOf(shorter, "play|foot|part|hair|book|date|moth|pick|drop");
}

bool HasOneOf(const Texts& words, std::string_view concepts) {
  return std::ranges::any_of(words,
                             [&](const std::string& word) { return IsOneOf(word, concepts); });
}

bool IsMedical(const Texts& words) {
  return HasOneOf(words, "doctor|dentist|ortho|orthodontist|physio|vet|haircut|optician|therapi");
}

// "The appointment" is the dentist, and "practice" is football.
bool Implies(const std::string& said, const Event& event, const Texts& title) {
  if (said == "appointment") return IsMedical(title);
  if (IsOneOf(said, "practice|lesson"))
    return event.nature == Nature::kActivity && !IsMedical(title) && !HasOneOf(title, "game|party");
  return (said == "flight" && event.nature == Nature::kFlight) ||
         (said == "trip" && event.nature == Nature::kTrip) ||
         (said == "pickup" && event.nature == Nature::kPickup) ||
         (said == "dropoff" && event.nature == Nature::kDropOff);
}

bool Concerns(const Setting& setting, const Event& event, const Texts& title,
              const std::string& id) {
  return Contains(event.people, id) ||
         std::ranges::any_of(setting.Find(id)->names, [&](const std::string& name) {
           const Texts words = WordsOf(name);
           return !words.empty() && Contains(title, TheLexicon().ConceptOf(words.back()));
         });
}

float BearingOf(const Clause& clause, int at, const Event& event, const Texts& title) {
  const Token& token = clause[at];
  const Setting& setting = clause.setting;
  if (token.word == "#time" || (token.word == "#num" && clause.Follows(at, "at|from|the|my"))) {
    const auto time = AsClockTime(token);
    const int start = setting.zone.TimeOfDay(event.start);
    return time && !event.all_day && !clause.Follows(at, "to") && time->NearTo(start) == start
               ? 0.6F
               : 0;
  }
  if (token.people.empty() || token.is_ruled_out || clause.Is(at, "i|me") > 0) return 0;
  const bool is_theirs = std::ranges::any_of(
      token.people, [&](const std::string& id) { return Concerns(setting, event, title, id); });
  const bool owns = token.word == "my" || clause.Is(at + 1, "s") > 0 || token.word == "#child";
  if (is_theirs) return owns ? 0.5F : 0.1F;
  return owns && !event.people.empty() ? -0.6F : 0;
}

bool CouldBeInATitle(const Clause& clause, int at) {
  const Token& token = clause[at];
  return !token.IsMark() && token.refers == Refers::kNobody && !token.is_ruled_out &&
         !clause.IsTaken(at) &&
         (!IsOneOf(token, kEmptyWords) || clause.Is(at, "driving lesson|test") > 0);
}

struct Candidate {
  float Score() const { return fit.words + fit.bearings; }

  const Event* event = nullptr;
  EventFit fit;
};

std::vector<Candidate> CandidatesOn(Clause& clause, const Days& window, bool is_given) {
  const Setting& setting = clause.setting;
  const auto [from, to] = HoursOf(window.part);
  const bool is_vague = is_given && clause.Has("thing|things|event|stuff|plans|one|it|#time");
  std::vector<Candidate> candidates;
  for (const Event& event : clause.diary.Events(window.first, window.last)) {
    const int start = setting.zone.TimeOfDay(event.start);
    if (event.end <= setting.now && (!is_given || window.last >= setting.Today()) &&
        (!is_given || setting.now - event.end > 120))
      continue;
    Candidate candidate{&event, FitOf(clause, event)};
    if (!event.all_day && (start < from || start >= to)) candidate.fit.bearings -= 0.5F;
    if (event.all_day || event.nature == Nature::kNotice) candidate.fit.bearings -= 0.25F;
    if ((candidate.fit.words > 0 || (is_vague && candidate.fit.bearings > 0.4F)) &&
        candidate.Score() > 0)
      candidates.push_back(std::move(candidate));
  }
  return candidates;
}

}  // namespace

bool NamesSomethingParticular(const Clause& clause, int at) {
  const Token& token = clause[at];
  if (token.IsMark() || token.refers != Refers::kNobody || token.is_ruled_out || clause.IsTaken(at))
    return false;
  return token.group == "@activity" && !IsGeneral(TheLexicon().ConceptOf(token.word));
}

EventFit FitOf(Clause& clause, const Event& event) {
  Texts title;
  for (const std::string& word : clause.diary.WordsOfTitle(event.title))
    title.push_back(TheLexicon().ConceptOf(word));
  EventFit fit;
  Texts counted;
  int unmatched = -1;
  for (int at = 0; at < clause.size(); ++at) {
    const Token& token = clause[at];
    if (const float bearing = BearingOf(clause, at, event, title); bearing != 0) {
      fit.bearings += bearing;
      if (bearing > 0) fit.tokens.push_back(at);
    }
    if (!CouldBeInATitle(clause, at)) continue;
    const std::string said = TheLexicon().ConceptOf(token.word);
    const bool is_written =
        std::ranges::any_of(title, [&](const std::string& word) { return AreAlike(said, word); });
    if (!is_written && !Implies(said, event, title)) {
      if (NamesSomethingParticular(clause, at) && !clause.Has("and|or")) unmatched = at;
      continue;
    }
    if (!Contains(counted, said))
      fit.words += !is_written ? kImplied : IsGeneral(said) ? kGeneral : 1;
    counted.push_back(said);
    fit.tokens.push_back(at);
  }
  if (unmatched < 0) return fit;
  fit.is_implied = fit.bearings >= 0.5F && event.nature == Nature::kActivity &&
                   SaysNoActivity(title) && HasOneOf(title, "game|practice") &&
                   !IsMedical({TheLexicon().ConceptOf(clause[unmatched].word)});
  if (fit.is_implied) {
    fit.words += kImplied;
    fit.tokens.push_back(unmatched);
  } else {
    fit.bearings -= 0.3F;
  }
  return fit;
}

EventChoice TakeEvent(Clause& clause, const std::optional<Days>& on) {
  const Setting& setting = clause.setting;
  const Date today = setting.Today();
  std::vector<Candidate> candidates =
      CandidatesOn(clause, on.value_or(Days{today, today + days(14)}), on.has_value());
  const auto best_of = [](const std::vector<Candidate>& all) {
    return std::ranges::max_element(all, {}, &Candidate::Score);
  };
  if (!on && (candidates.empty() || best_of(candidates)->Score() < 0.8F)) {
    std::vector<Candidate> later =
        CandidatesOn(clause, {today + days(15), today + days(180)}, false);
    if (candidates.empty() || (!later.empty() && best_of(later)->fit.words >= 1))
      candidates = std::move(later);
  }
  if (candidates.empty()) return {};
  const float top = best_of(candidates)->Score();
  std::erase_if(candidates, [&](const Candidate& one) { return one.Score() < top - kTelling; });
  const Candidate& first = candidates.front();
  const Date date = setting.zone.DateOf(first.event->start);
  EventChoice choice{*first.event};
  for (const Candidate& other : candidates) {
    // "The game" is the next one, but "the appointment" could be any.
    const bool is_later =
        setting.zone.DateOf(other.event->start) > date && (first.fit.words >= 1 || date == today);
    if (other.event->title != first.event->title && !is_later)
      AddOnce(choice.rivals, {first.event->title, other.event->title});
  }
  for (const int at : first.fit.tokens) clause.Take(at);
  return choice;
}

}  // namespace kept::language
