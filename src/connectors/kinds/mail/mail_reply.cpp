#include "connectors/kinds/mail/mail.h"
#include "core/text.h"
#include "language/words.h"

namespace kept::connectors {
namespace {

// What the person wrote, up to a quotation or a signature.
std::string OwnWords(std::string_view text) {
  std::string own;
  for (const std::string& whole : Split(text, '\n')) {
    const std::string line = FoldCase(Trim(whole));
    const bool quotes = line.starts_with('>') || line.ends_with("wrote:") ||
                        line.starts_with("from:") ||
                        (line.starts_with("on ") && line.find_first_of("0123456789") != line.npos &&
                         line.size() > 30);
    const bool signs =
        line.starts_with("--") || line.starts_with("__") || line.starts_with("sent from");
    if ((quotes || signs) && !Trim(own).empty()) break;
    if (line.starts_with("from:") || signs) break;
    if (!quotes) own += whole + "\n";
  }
  return own;
}

// A yes is all in these words. Any other, but for a name, may be the catch.
bool SaysNothingElse(const std::string& own, bool allows_names) {
  static const Words kHarmless(
      "y yes yep yeah yup sure ok okay of course will do on my way happy to i ll ill m am it s "
      "that can be there no not a problem worries bother don t worry get collect fetch pick "
      "up him her them the kids hi hello hey dear thanks thank you cheers love regards best kind "
      "wishes x xx xxx fine good great absolutely definitely certainly thing help at all see soon "
      "then and leave with me now glad is");
  std::string plain = own;
  std::ranges::replace_if(
      plain, [](unsigned char sign) { return sign < 0x80 && std::isalnum(sign) == 0; }, ' ');
  return std::ranges::all_of(Split(plain, ' '), [&](const std::string& chunk) {
    const bool is_name = chunk.size() > 2 && chunk[0] >= 'A' && chunk[0] <= 'Z';
    return (is_name && allows_names) ||
           std::ranges::all_of(Split(Words(chunk).text(), ' '),
                               [](const std::string& word) { return kHarmless.Has(word); });
  });
}

}  // namespace

Reply ReadAnswer(std::string_view text) {
  const std::string own = OwnWords(text);
  std::string said = " " + std::string(Words(own).text()) + " ";
  for (const std::string_view idiom :
       {" no problem ", " not a problem ", " no worries ", " no bother ", " don t worry "}) {
    for (auto at = said.find(idiom); at != said.npos; at = said.find(idiom))
      said.replace(at, idiom.size(), " yes ");
  }
  const Words words(said);
  const bool commits =
      words.HasAny({"yes", "yep", "yeah", "yup", "of course", "will do", "on my way", "happy to",
                    "i ll do it", "ill do it", "i will do it", "i can do it", "i can do that",
                    "i ll be there", "i ll get", "i ll collect", "i ll pick"}) ||
      words.text() == "i can" || words.text() == "y";
  const bool agrees = commits || words.HasAny({"sure", "ok", "okay"});
  const bool refuses = words.HasAny(
      {"no", "nope", "can t", "cant", "cannot", "won t", "unable", "not able", "afraid not"});
  const bool hedges = own.find('?') != own.npos ||
                      words.HasAny({"maybe", "might", "probably", "perhaps", "not sure", "if",
                                    "unless", "let you know", "try", "yet"});
  if (hedges || agrees == refuses) return Reply::kUnclear;
  if (refuses) return Reply::kNo;
  const bool has_catch = words.HasAny({"but", "not", "t", "sorry", "only", "until", "tomorrow"});
  return has_catch || !SaysNothingElse(own, commits) ? Reply::kUnclear : Reply::kYes;
}

}  // namespace kept::connectors
