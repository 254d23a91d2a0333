#include "core/crypto.h"
#include "core/limits.h"
#include "core/posix.h"
#include "jam/actions/actions.h"
#include "jam/formats/midi_file.h"
#include "jam/moments.h"
#include "jam/wording.h"

namespace kept::jam {
namespace {

struct ExportTerms {
  Seed seed;
  double mark_at = 0;
};
BOOST_DESCRIBE_STRUCT(ExportTerms, (), (seed, mark_at))

std::string HowItIsCut(const Cut& cut) {
  if (cut.bars) {
    return fmt::format(" that loops, {} at {:.0f} beats a minute", Count(*cut.bars, "bar"),
                       cut.Tempo().value());
  }
  return cut.on_beat ? ", cut on the beat" : "";
}

class ExportAction final : public ActionKind {
 public:
  explicit ExportAction(Library& library) : library_(library) {}

  Outcome Execute(const Action& action, const Work& /*work*/) override {
    const auto [seed, mark_at] = FromJson<ExportTerms>(action.draft.args);
    const std::string sha256 = SaveSeed(library_, action.household, seed);
    library_.Mark(action.household, seed.jam_id, {{mark_at, MarkerKind::kExport}});
    return {.summary = fmt::format("Wrote {}.", seed.name),
            .speech = "I wrote the file, but couldn't check it.",
            .evidence = {{"path", library_.MomentsOf(action.household) / seed.name},
                         {"sha256", sha256},
                         {"on_beat", seed.cut.on_beat}}};
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& /*work*/) override {
    const Seed seed = FromJson<ExportTerms>(action.draft.args).seed;
    const std::filesystem::path folder = library_.MomentsOf(action.household);
    const std::filesystem::path path = FileOf(folder, {seed.name}).value_or(folder / seed.name);
    const std::string bytes = ReadFile(path, 1024 * kMiB);
    const double length = seed.cut.to - seed.cut.from;
    Finding finding{.not_proven = {"That your own music program opens it."}};
    double seconds = 0;
    if (seed.is_midi) {
      const MidiFile midi = ReadMidi(bytes);
      seconds = midi.is_damaged ? 0 : midi.performance.duration;
      finding.evidence["notes_decoded"] = midi.performance.notes.size();
    } else {
      seconds = ReadClip(path, 0, length + 1).seconds();
    }
    finding.evidence["seconds_decoded"] = seconds;
    if (Sha256Hex(bytes) != TextMember(action.outcome->evidence, "sha256") ||
        std::abs(seconds - length) > 0.1) {
      finding.summary = fmt::format("{} does not decode to what was exported.", seed.name);
      finding.speech = "The file isn't what I exported.";
      return finding;
    }
    finding.proof = Proof::kProven;
    finding.summary = fmt::format("Wrote {}, and decoded it again: {:.1f} s.", seed.name, seconds);
    finding.speech =
        fmt::format("I saved {} as a {} file{}, and read it back.", SpokenSeconds(length),
                    seed.is_midi ? "MIDI" : "sound", HowItIsCut(seed.cut));
    return finding;
  }

 private:
  Library& library_;
};

}  // namespace

Draft DraftExport(const Jam& jam, const Seed& seed, double mark_at) {
  return {.kind = kJamExport,
          .summary = fmt::format("Export {} to {} of {}{}.", Stamp(seed.cut.from),
                                 Stamp(seed.cut.to), jam.name, jam.is_simulated ? " (demo)" : ""),
          .speech = "export that",
          .args = ToJson(ExportTerms{seed, mark_at}),
          .preview = {{"file", seed.name}, {"from", seed.cut.from}, {"to", seed.cut.to}},
          .needs_approval = false,
          .claims = {"/" + jam.id}};
}

std::shared_ptr<ActionKind> MakeExportAction(Library& library) {
  return std::make_shared<ExportAction>(library);
}

}  // namespace kept::jam
