// Telling what a person wrote from what their mail program added.

#include "connectors/kinds/mail/mail.h"
#include "core/text.h"

namespace kept::connectors {
namespace {

// Some programs put these on the same line as the last words.
constexpr auto kFooters = Names("sent from ", "get outlook for ", "sent with ", "sent via ",
                                "envoyé de mon ", "von meinem ");
// What follows one of these is the question again, with no ">" before it.
constexpr auto kQuestionBelow = Names("original message", "forwarded message", "________");

// "On Tuesday, Kept <kept@home.example> wrote:", in whatever language.
bool IntroducesAQuotation(std::string_view line, std::string_view next) {
  const bool has_address = line.find('@') != line.npos && line.find('<') != line.npos;
  const bool is_dated = line.size() > 20 && line.find_first_of("0123456789") != line.npos;
  // It may be wrapped onto a second line.
  const bool goes_on = is_dated && next.ends_with(':') &&
                       (has_address || next.find('@') != next.npos || next == "wrote:");
  return goes_on || (line.ends_with(':') && (has_address || is_dated || line.ends_with("wrote:") ||
                                             line.find('@') != line.npos));
}

std::size_t PlaceOfFirst(const std::string& folded, std::span<const std::string_view> marks) {
  std::size_t first = folded.npos;
  for (const std::string_view mark : marks) first = std::min(first, folded.find(mark));
  return first;
}

}  // namespace

std::string OwnWords(std::string_view text) {
  Texts lines = Split(text, '\n');
  std::erase_if(lines, [](const std::string& line) { return Trim(line).empty(); });
  Texts own;
  bool is_signature = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    std::string line(Trim(lines[i]));
    std::string folded = line;
    std::ranges::transform(folded, folded.begin(),
                           [](unsigned char sign) { return std::tolower(sign); });
    const std::string_view next = i + 1 < lines.size() ? Trim(lines[i + 1]) : "";
    const bool has_headers =
        folded.starts_with("from:") ||
        (line.find(": ") < 12 && line.find('@') != line.npos && next.find(": ") < 12);
    if (line.starts_with('>')) is_signature = false;
    if (IntroducesAQuotation(line, next) && !next.starts_with('>') && !next.ends_with(':')) break;
    if (line.starts_with('>') || IntroducesAQuotation(line, next)) continue;
    is_signature |= line == "--";
    const std::size_t quoted = has_headers ? 0 : PlaceOfFirst(folded, kQuestionBelow);
    line.resize(std::min({line.size(), quoted, PlaceOfFirst(folded, kFooters)}));
    line.erase(line.find_last_not_of("-_ ") + 1);
    if (!line.empty() && !is_signature) own.push_back(line);
    if (quoted != line.npos) break;
  }
  return fmt::format("{}", fmt::join(own, "\n"));
}

}  // namespace kept::connectors
