#include <poll.h>
#include <unistd.h>

#include "app/line_reader.h"
#include "app/shell.h"
#include "core/limits.h"
#include "core/posix.h"
#include "core/text.h"
#include "language/reader/reader.h"

namespace kept {
namespace {

constexpr std::size_t kMaxUtteranceBytes = 64 * kKiB;
// With no server running, each request opens the data folder anew.
constexpr std::size_t kBatch = 100;

// Gives them as they come, several at once if they come so.
void ForUtterances(const SayFlags& flags, const std::stop_token& stop,
                   const std::function<void(const Texts&)>& hear) {
  if (!flags.words.empty()) return hear({fmt::format("{}", fmt::join(flags.words, " "))});
  LineReader lines(STDIN_FILENO, kMaxUtteranceBytes);
  Texts batch;
  while (!lines.ended() && !stop.stop_requested()) {
    pollfd input{STDIN_FILENO, POLLIN};
    if (poll(&input, 1, 200) > 0) lines.Fill();
    while (const auto line = lines.Take()) {
      const std::string text = line->text.substr(line->text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
      // A lone CR ends a line too.
      const Texts utterances = text.empty() ? Texts{""} : Split(text, '\r');
      batch.insert(batch.end(), utterances.begin(), utterances.end());
      if (batch.size() >= kBatch) hear(std::exchange(batch, {}));
    }
    if (!batch.empty()) hear(std::exchange(batch, {}));
  }
}

bool IsTooLong(const std::string& text) { return CountCharacters(text) > language::kMaxCharacters; }

}  // namespace

void Shell::Say(const SayFlags& flags) {
  if (flags.now && !flags.dry_run)
    throw Error(Fault::kInvalid,
                "--now goes with --dry-run, since nothing can really be done at another time.");
  const auto read = [&](const Texts& texts) {
    // Each line has its answer, so one that is too long is answered as if it were empty.
    DryRunRequest request{texts, flags.member, flags.now};
    std::ranges::replace_if(request.texts, IsTooLong, "");
    Json lines = Ask(request).at("lines");
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (IsTooLong(texts[i])) lines[i]["refused"] = "too_long";
      WriteAll(STDOUT_FILENO, DumpJson(lines[i]) + "\n");
    }
  };
  const auto say = [&](const std::string& text) {
    if (Trim(text).empty()) return;
    language::RequireShort(text);
    const Json reply = Ask(SayRequest{text, flags.member});
    const int status_so_far = exit_status;
    Print(reply, Printable(TextMember(reply, "speech")) + "\n");
    const bool was_refused = std::ranges::any_of(
        reply.at("calls"), [](const Json& use) { return use.at("ok") == false; });
    exit_status = std::max({exit_status, status_so_far, int{was_refused}});
  };
  ForUtterances(flags, stop, [&](const Texts& texts) {
    if (flags.dry_run) return read(texts);
    std::ranges::for_each(texts, say);
  });
}

}  // namespace kept
