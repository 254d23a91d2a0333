// What a household may teach.

#include "core/error.h"
#include "language/parser.h"
#include "language/patterns.h"
#include "language/reader/model.h"
#include "language/reader/reader.h"

namespace kept::language {
namespace {

// Another meaning for one of these would change every sentence that has it.
bool IsBasic(const Token& token) {
  return IsNegation(token) || token.refers != Refers::kNobody ||
         (token.IsMark() && token.word != "#quote") ||
         IsOneOf(token,
                 "@small|@yes|@no|@undo|a|is|are|s|it|that|to|of|in|on|at|do|has|have|will|can");
}

}  // namespace

void RequireTeachable(const Wording& wording, Setting setting) {
  const auto refusal = [](const char* place, const std::string& words) {
    return Error(Fault::kInvalid, "{}", words).At(place).Plain();
  };
  setting.wordings.clear();
  const Parser parser(setting, TheVocabulary().spellings);
  const std::vector<Token> said = parser.Parse(wording.said);
  if (std::ranges::all_of(said, IsBasic))
    throw refusal("said",
                  "Kept already has a meaning for those words, and cannot give them another.");
  const std::string intent = Read(wording.means, setting).front().intent;
  if (TheLexicon().IntentNamed(intent).is_answer)
    throw refusal("means",
                  "A yes or a no cannot be taught, so that nothing is approved by chance.");
  const auto names_something = [&](const Token& token) {
    return !token.people.empty() || token.is_of_a_task ||
           IsOneOf(token, "@folder|@activity|@resource");
  };
  const std::vector<Token> means = parser.Parse(wording.means);
  const bool is_a_name = means.size() <= 4 && std::ranges::any_of(means, names_something);
  if (intent == kNone && !is_a_name && !ReadAmong({"event.when"}, wording.means, setting).event)
    throw refusal("means",
                  "Kept does not understand that either. Give a name, or a sentence such as "
                  "\"we have left\".");
}

}  // namespace kept::language
