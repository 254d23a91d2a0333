// What is said of music: which past playing is meant, and whose.

#include "language/reader/frames.h"

namespace kept::language {
namespace {

constexpr double kSlowUpTo = 90;
constexpr double kFastFrom = 125;
// "The other day" and "the other week" are within this many.
constexpr int kTheOtherDay = 28;

void TakePlayer(Clause& clause, Reading& reading) {
  for (int at = 0; at < clause.size(); ++at) {
    if (clause[at].refers != Refers::kNamed || clause[at].people.size() != 1 ||
        !reading.who.empty())
      continue;
    reading.who = clause[at].people;
    clause.Take(at);
  }
}

// "A" is also an article, so a bare letter needs "in" or "of" before it and nothing named after it.
void TakeKey(Clause& clause, Music& music) {
  const std::string text = FoldCase(clause.TypedWithSigns(0, clause.size()));
  for (int at = 0; at < clause.size() && music.key.empty(); ++at) {
    const std::string& word = clause[at].word;
    if (word.empty() || word[0] < 'a' || word[0] > 'g' ||
        (word.size() > 1 && !IsOneOf(word.substr(1), "b|m|bm")) || word == "am")
      continue;
    int end = at + 1;
    std::string name = Capitalized(word.substr(0, 1));
    if (clause.Is(end, "flat|sharp") > 0) {
      name += " " + clause[end++].word;
    } else if (word.substr(1).starts_with('b') || text.find(word + "♭") != std::string::npos) {
      name += " flat";
    } else if (text.find(word + "#") != std::string::npos ||
               text.find(word + "♯") != std::string::npos) {
      name += " sharp";
    }
    if (clause.Is(end, "major|minor") > 0) {
      name += " " + clause[end++].word;
    } else if ((word.size() > 1 && word.ends_with('m')) || clause.Is(end, "m") > 0) {
      name += " minor";
    }
    const bool stands_alone = end == clause.size() || clause[end].follows_pause ||
                              clause[end].IsMark() ||
                              clause.Is(end, "at|on|from|around|about|that|i|and|last|this") > 0;
    const bool is_cued = clause.Is(at - 1, "in|of") > 0;
    if (name.size() == 1 && !(is_cued && (word != "a" || stands_alone))) continue;
    if (name == "A minor" && clause.Is(end, "key") > 0) continue;
    music.key = name;
    clause.Take(at, end);
  }
}

// A number of three figures may have been read as a time of day.
std::optional<double> TempoAt(const Clause& clause, int at) {
  if (clause.Is(at, "#num|#time") == 0) return std::nullopt;
  const Token& token = clause[at];
  const int number = token.word == "#num" ? token.value : token.value / 60 * 100 + token.value % 60;
  const bool is_a_time = clause.Typed(at, at + 1).find_first_of(":.") != std::string::npos;
  return number >= 30 && number <= 300 && !is_a_time ? std::optional<double>(number) : std::nullopt;
}

void TakeTempo(Clause& clause, Music& music) {
  for (int at = 0; at < clause.size(); ++at) {
    const auto tempo = TempoAt(clause, at);
    if (!tempo) continue;
    clause.Take(at);
    if (clause.Is(at + 1, "and|to|#dash") > 0 && TempoAt(clause, at + 2) > tempo) {
      music = {music.key, {}, tempo, TempoAt(clause, at + 2)};
      clause.Take(at += 2);
    } else if (clause.Is(at - 2, {"faster|quicker|more than", "at least"}) > 0 ||
               clause.Is(at - 1, "over|above") > 0) {
      music.slowest = tempo;
    } else if (clause.Is(at - 2, {"slower|less than", "at most"}) > 0 ||
               clause.Is(at - 1, "under|below") > 0) {
      music.fastest = tempo;
    } else {
      music.tempo = tempo;
    }
  }
  if (music.tempo || music.slowest || music.fastest) return;
  if (clause.Has("slow|slower|slowly|ballad|ballads")) music.fastest = kSlowUpTo;
  if (clause.Has("fast|faster|quick|uptempo|upbeat")) music.slowest = kFastFrom;
}

// Nobody searches what is still to be played, so "Tuesday" and "this week" look back.
Days LookingBack(Days said, Date today) {
  using std::chrono::days;
  using std::chrono::year_month_day;
  const auto since = [&](std::chrono::weekday weekday) {
    return today - (std::chrono::weekday(today) - weekday);
  };
  if (said.last < today) return said;
  if (said.fixes == Fixes::kWeek) return {since(std::chrono::Monday), today};
  if (said.IsOne()) return said.UpTo(today);
  if (said.last - said.first == days(1))
    return {since(std::chrono::Saturday), std::min(today, since(std::chrono::Saturday) + days(1))};
  auto month = year_month_day(said.last).year() / year_month_day(said.last).month();
  if (Date(month / 1) > today) month -= std::chrono::years(1);
  return {Date(month / 1), Date(month / std::chrono::last)};
}

void TakePastDays(Clause& clause, Reading& reading) {
  const Date today = clause.setting.Today();
  const std::chrono::year_month_day now(today);
  for (int at = 0; at < clause.size(); ++at) {
    Days meant;
    if (clause.Is(at, "#date|#past") > 0) {
      meant = LookingBack(clause[at].days, today);
      if (clause.Is(at - 1, "since") > 0) meant.last = today;
    } else if (clause.Is(at - 1, "last|past #days") > 0) {
      meant = {today - std::chrono::days(clause[at].value), today};
    } else if (const std::string said = FoldCase(clause.Typed(at, at + 1)); said == "last month") {
      const auto month = now.year() / now.month() - std::chrono::months(1);
      meant = {Date(month / 1), Date(month / std::chrono::last)};
    } else if (said == "last year") {
      const auto year = now.year() - std::chrono::years(1);
      meant = {Date(year / 1 / 1), Date(year / 12 / 31)};
    } else if (said.starts_with("the other ") && clause.Is(at, "longago") > 0) {
      meant = {today - std::chrono::days(kTheOtherDay), today - std::chrono::days(1)};
    } else {
      continue;
    }
    clause.Take(at);
    const Days before = reading.days.value_or(meant);
    reading.days = Days{std::min(before.first, meant.first), std::max(before.last, meant.last)};
  }
}

}  // namespace

Readings ReadJam(Clause& clause) {
  clause.TakeAll("#minutes|#num");
  if (clause.blank.intent == "jam.last") clause.TakeAll("last");
  return {clause.blank};
}

Readings ReadJamSearch(Clause& clause) {
  Reading reading = clause.blank;
  TakePlayer(clause, reading);
  TakeKey(clause, reading.music);
  TakeTempo(clause, reading.music);
  TakePastDays(clause, reading);
  clause.TakeAll("#repeat");
  return {reading};
}

Readings ReadListening(Clause& clause) {
  Reading reading = clause.blank;
  TakePlayer(clause, reading);
  clause.TakeAll("#repeat");
  if (reading.intent == "jam.listen") clause.TakeAll("if");
  return {reading};
}

}  // namespace kept::language
