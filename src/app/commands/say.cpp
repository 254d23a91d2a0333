#include <poll.h>
#include <unistd.h>

#include "app/line_reader.h"
#include "app/shell.h"
#include "core/limits.h"
#include "core/posix.h"
#include "core/text.h"
#include "language/interpreter.h"
#include "language/trained.h"

namespace kept {
namespace {

constexpr std::size_t kMaxUtteranceBytes = 64 * kKiB;

void ForEachUtterance(const SayFlags& flags, const std::stop_token& stop,
                      const std::function<void(const std::string&)>& hear) {
  if (!flags.words.empty()) return hear(fmt::format("{}", fmt::join(flags.words, " ")));
  LineReader lines(STDIN_FILENO, kMaxUtteranceBytes);
  while (!lines.ended() && !stop.stop_requested()) {
    pollfd input{STDIN_FILENO, POLLIN};
    if (poll(&input, 1, 200) > 0) lines.Fill();
    while (const auto line = lines.Take()) {
      const std::string text = line->text.substr(line->text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
      // A lone CR ends a line too.
      const std::vector<std::string> utterances = Split(text, '\r');
      if (utterances.empty()) hear("");
      std::ranges::for_each(utterances, hear);
    }
  }
}

}  // namespace

void Shell::Say(const SayFlags& flags) {
  if (!flags.dry_run) {
    if (flags.now)
      throw Error(Fault::kInvalid,
                  "--now goes with --dry-run, since nothing can really be done at another time.");
    return ForEachUtterance(flags, stop, [&](const std::string& text) {
      if (Trim(text).empty()) return;
      const Json reply = Ask(SayRequest{text, flags.member});
      const int status_so_far = exit_status;
      Print(reply, Printable(TextMember(reply, "speech")) + "\n");
      const bool was_refused = std::ranges::any_of(
          reply.at("calls"), [](const Json& use) { return use.at("ok") == false; });
      exit_status = std::max({exit_status, status_so_far, int{was_refused}});
    });
  }
  const language::Interpreter interpreter(
      language::Trained(),
      FromJson<std::vector<language::Name>>(Ask(NamesRequest{flags.member, flags.now})));
  ForEachUtterance(flags, stop, [&](const std::string& text) {
    const std::vector<language::Reading> readings = interpreter.Read(text);
    Json line = {{"intent", readings.front().intent}, {"slots", readings.front().slots.ToJson()}};
    for (const language::Reading& later : std::span(readings).subspan(1))
      line["then"].push_back({{"intent", later.intent}, {"slots", later.slots.ToJson()}});
    WriteAll(STDOUT_FILENO, DumpJson(line) + "\n");
  });
}

}  // namespace kept
