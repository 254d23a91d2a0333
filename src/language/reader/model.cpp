#include "language/reader/model.h"

#include <numeric>

#include "core/json.h"
#include "language/patterns.h"

asm(".pushsection .rodata\n"
    ".balign 16\n"
    "kept_speech_model: .incbin \"" KEPT_SPEECH_MODEL
    "\"\n"
    "kept_speech_model_end: .popsection");
extern "C" const char kept_speech_model[], kept_speech_model_end[];

namespace kept::language {

const Vocabulary& TheVocabulary() {
  static const Vocabulary kVocabulary = [] {
    const std::string_view model(kept_speech_model, kept_speech_model_end);
    const Json stored = ParseJson(model.substr(kNetworks * sizeof(Network)));
    Vocabulary vocabulary;
    stored.at("spellings").get_to(vocabulary.spellings);
    stored.at("rows").get_to(vocabulary.rows);
    stored.at("idioms").get_to(vocabulary.idioms);
    return vocabulary;
  }();
  return kVocabulary;
}

std::vector<float> ChancesOf(Tokens tokens) {
  std::vector<Term> terms;
  for (const Token& token : tokens) terms.push_back(TheVocabulary().TermOf(token));
  std::vector<float> chances(CountOfClasses());
  Activity activity{};
  for (const Network& network :
       std::span(reinterpret_cast<const Network*>(kept_speech_model), kNetworks)) {
    network.Pool(terms, activity);
    network.Conclude(activity);
    for (std::size_t i = 0; i < chances.size(); ++i)
      chances[i] += activity.chances.at(i) / kNetworks;
  }
  return chances;
}

namespace {

// A file may be called anything, a person's name too, so what follows the verb tells the networks
// little. Outside a chore, something must show that it is of files.
bool IsAnOrderToRestore(Tokens tokens, bool is_of_chores) {
  if (MatchAt(tokens, 0, "restore") == 0 &&
      MatchAt(tokens, 0, "get|bring|put everything back") == 0)
    return false;
  bool is_of_files = is_of_chores;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (MatchAt(tokens, at, "and|but? do? not replace|overwrite") > 0) break;
    if (MatchAt(tokens, at, "and|then|but|not|#repeat") > 0 &&
        MatchAt(tokens, at, "and replace|overwrite") == 0)
      return false;
    is_of_files |=
        MatchAt(tokens, at, "@stranger|@member|@folder|#file|#date|#past|everything") > 0;
  }
  return is_of_files;
}

// These are said over and over, and so few words leave the networks little to go on. Empty unless
// one is all that is said.
std::string_view SetCommandIn(Tokens tokens) {
  constexpr auto kCommands = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"keep|mark that|this bit|idea?", "jam.mark"},
       {"take me back", "jam.resume"},
       {"export that|this", "jam.export"},
       {"start a jam", "jam.start"},
       {"stop the? jam|recording", "jam.stop"},
       {"more like this|that", "jam.similar"},
       {"check my|the? @folder", "task.snapshot"}});
  const auto* found = std::ranges::find_if(kCommands, [&](const auto& command) {
    return MatchAt(tokens, 0, command.first) == tokens.size();
  });
  return found == kCommands.end() ? "" : found->second;
}

}  // namespace

std::string_view RareChoreIn(Tokens tokens) {
  const auto has = [&](std::string_view pattern) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (MatchAt(tokens, at, pattern) > 0) return true;
    }
    return false;
  };
  if (has("not|never|no|@delete|remove|erase|rid|event|events|calendar|contacts|emails")) return "";
  if (has("duplicates|dupes") ||
      has("duplicate|duplicated|identical files|photos|pictures|videos|documents|songs"))
    return "task.duplicates";
  if (has("mend|repair|fix the|my|our? damaged|broken|corrupt|@folder? backup|backups"))
    return "task.mend";
  return has("thin|prune") && has("versions|@backup|backups") ? "task.thin" : "";
}

std::vector<float> ChancesInContext(Tokens tokens, const std::vector<Reading>& earlier,
                                    std::string_view expected, bool has_event_in_mind,
                                    bool is_whole_sentence) {
  constexpr float kLikelier = 4;
  // A clause tends to be of the same matter as the one before: "I can't do pickup, ask Gran".
  constexpr std::string_view kProgress = "departure.done|departure.started|departure.not_done";
  const std::string last = earlier.empty() ? "" : earlier.back().intent;
  const std::string_view following = last == "run.cannot"       ? "run.ask|run.assign"
                                     : IsOneOf(last, kProgress) ? kProgress
                                                                : "";
  const std::vector<Intent>& intents = TheLexicon().intents;
  std::vector<float> chances = ChancesOf(tokens);
  const auto chance_of = [&](std::string_view name) -> float& {
    return chances.at(&TheLexicon().IntentNamed(name) - intents.data());
  };
  const auto read_as = [&](std::string_view heard, std::string_view meant) {
    chance_of(meant) += std::exchange(chance_of(heard), 0);
  };
  if (!earlier.empty() && MatchAt(tokens, 0, "ask|try") > 0) read_as("approve", "run.ask");
  // The chore that is named is the one to be undone.
  if (MatchAt(tokens, 0, "undo|revert|reverse") > 0) {
    for (const char* chore : {"task.organize", "task.backup", "task.finish"})
      read_as(chore, "undo");
  }
  // With no word that makes it last, it is only of this jam.
  for (const auto& [lasting, passing] : {std::pair{"jam.listen", "jam.start"},
                                         {"jam.unlisten", "jam.stop"},
                                         {"jam.save", "jam.mark"}}) {
    const std::string& words = TheLexicon().IntentNamed(lasting).needs;
    if (std::ranges::none_of(tokens, [&](const Token& token) { return IsOneOf(token, words); }))
      read_as(lasting, passing);
  }
  // Straight after Kept has told of an event, there is no offer that "cancel it" could turn down.
  if (has_event_in_mind && MatchAt(tokens, 0, "cancel it|that") > 0)
    read_as("decline", "event.cancel");
  for (std::size_t i = 0; i < intents.size(); ++i) {
    if (IsOneOf(intents[i].name, following)) chances[i] *= kLikelier;
    if (!expected.empty() && intents[i].name.starts_with(expected)) chances[i] *= 2 * kLikelier;
  }
  // A set command needs only to be the likeliest, as a folder may be called "Backup".
  std::string_view certain = is_whole_sentence ? SetCommandIn(tokens) : "";
  if (!certain.empty() && chance_of(certain) < std::ranges::max(chances)) certain = "";
  // Nothing else is spoken of in these words, so they need no weighing.
  if (!RareChoreIn(tokens).empty()) certain = "task.snapshot";
  if (IsAnOrderToRestore(tokens, expected == "task.")) certain = "task.restore";
  if (!certain.empty()) {
    std::ranges::fill(chances, 0);
    chance_of(certain) = 1;
  }
  const float total = std::reduce(chances.begin(), chances.end());
  for (float& chance : chances) chance /= total;
  return chances;
}

}  // namespace kept::language
