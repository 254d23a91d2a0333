#include "core/time_zone.h"
#include "reading/interpreter.h"

namespace kept::speech {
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

  // Null when it cannot be this slot.
  Json As(const std::string& slot, bool needs_no_cue) const {
    const bool is_clock = slot != "minutes";
    if (IsCued("never") || IsCued(is_clock ? "never-clock" : "never-minutes")) return {};
    if (IsBare() ? !needs_no_cue && !IsCued(slot) : is_clock != (token.word == "#time")) return {};
    if (!is_clock) return token.value;
    const int time = IsBare() ? BareClock(token.value) : token.value;
    return time < 0 ? Json() : Json(FormatTimeOfDay(time));
  }
};

}  // namespace

Json FillSlots(const Lexicon& lexicon, const Texts& wanted, Tokens tokens, bool is_answer) {
  std::vector<Token> kept(2);
  std::ranges::copy_if(tokens, std::back_inserter(kept), [&](const Token& token) {
    return !lexicon.slot_cues.contains("skip " + token.word);
  });
  kept.emplace_back();
  Json slots = Json::object();
  std::string last;
  for (std::size_t i = 2; i + 1 < kept.size(); ++i) {
    if (kept[i].value < 0) continue;
    const Candidate number{lexicon, kept[i], kept[i - 2].word, kept[i - 1].word, kept[i + 1].word};
    for (const std::string& slot : wanted) {
      const Json value = number.As(slot, is_answer || (number.Corrects() && last == slot));
      if (value.is_null()) continue;
      if (number.Corrects()) slots.clear();
      slots[last = slot] = value;
      break;
    }
  }
  return slots;
}

}  // namespace kept::speech
