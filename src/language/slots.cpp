#include "core/time_zone.h"
#include "language/interpreter.h"

namespace kept::language {
namespace {

// A number, with the words around it.
struct Candidate {
  const Lexicon& lexicon;
  const Token& token;
  std::string two_before, before, after;

  bool Corrects() const { return before == "#fix" || before == "no" || two_before == "#fix"; }
  bool IsBare() const { return token.word != "#minutes" && token.word != "#time"; }

  bool IsCued(const std::string& kind) const {
    return lexicon.slot_cues.contains(fmt::format("{} {} _", kind, before)) ||
           lexicon.slot_cues.contains(fmt::format("{} _ {}", kind, after)) ||
           lexicon.slot_cues.contains(fmt::format("{} {} {} _", kind, two_before, before));
  }

  bool CanBe(const std::string& slot, bool needs_no_cue) const {
    const bool is_clock = slot != "minutes";
    if (IsCued("never") || IsCued(is_clock ? "never-clock" : "never-minutes")) return false;
    if (IsBare() ? !needs_no_cue && !IsCued(slot) : is_clock != (token.word == "#time"))
      return false;
    return !is_clock || AsClockTime(token);
  }
};

}  // namespace

Json Slots::ToJson() const {
  Json shown = Json::object();
  if (minutes) shown["minutes"] = *minutes;
  if (time) shown["time"] = FormatTimeOfDay(time->minutes);
  if (until) shown["until"] = FormatTimeOfDay(until->minutes);
  return shown;
}

void FillSlots(const Texts& wanted, Tokens tokens, bool is_answer, Slots& slots) {
  const Lexicon& lexicon = TheLexicon();
  std::vector<Token> kept(2);
  std::ranges::copy_if(tokens, std::back_inserter(kept), [&](const Token& token) {
    return !lexicon.slot_cues.contains("skip " + token.word);
  });
  kept.emplace_back();
  std::string last;
  for (std::size_t i = 2; i + 1 < kept.size(); ++i) {
    if (kept[i].value < 0) continue;
    const Candidate number{lexicon, kept[i], kept[i - 2].word, kept[i - 1].word, kept[i + 1].word};
    for (const std::string& slot : wanted) {
      if (!number.CanBe(slot, is_answer || (number.Corrects() && last == slot))) continue;
      if (number.Corrects()) slots = {};
      if (slot == "minutes") slots.minutes = kept[i].value;
      if (slot != "minutes") (slot == "time" ? slots.time : slots.until) = AsClockTime(kept[i]);
      last = slot;
      break;
    }
  }
}

}  // namespace kept::language
