// Handing an idea over as a file.

#include "jam/actions/actions.h"
#include "jam/views.h"

namespace kept::jam {
namespace {

enum class Format { kWav, kMidi, kJson, kReference };
constexpr auto NamesOf(Format) { return Names("wav", "midi", "json", "reference"); }

struct ExportArgs {
  NearMissId near_miss_id;
  Field<std::optional<Format>, "As it was played by default. json adds the notes."> format;
  Field<std::optional<double>, "With to: any stretch, in seconds.", 0, 28'800> from;
  OptionalSeconds to;
  JamId jam_id;
};
BOOST_DESCRIBE_STRUCT(ExportArgs, (), (near_miss_id, format, from, to, jam_id))

struct Exported : MomentView {
  Field<std::string, "The jam."> jam_id;
  Field<Format, "Of the file, or what was asked for beside it."> format;
  Field<bool, "It was cut on the beat."> on_beat;
  Field<std::string, "A resource that holds it as a WAV."> clip;
  Field<std::optional<std::vector<TimelineNote>>, "From the start of the cut."> notes;
  Field<std::string, "The export's plan."> plan_id;
  Field<std::string, "Its receipt."> receipt_id;
  Field<Verdict, "While running, call get_receipt."> verdict;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Exported, (MomentView),
                      (jam_id, format, on_beat, clip, notes, plan_id, receipt_id, verdict, speech))

// Fills in what is known before the file is written. The take is let go, as the action needs it.
Draft PreviewExport(Studio& studio, const mcp::Call& call, const ExportArgs& args,
                    Exported& result) {
  const std::string& household = call.caller.household;
  const Focus focus = studio.FocusOf(call, *args.jam_id);
  const Hearing take =
      RequireHeard(studio, call.caller, studio.library.Get(household, focus.jam_id));
  const Jam jam = studio.library.Get(household, focus.jam_id);
  if (args.from->has_value() != args.to->has_value())
    throw Error(Fault::kInvalid, "Give both from and to, or neither.");
  if (jam.material == Material::kFrames)
    throw Error(Fault::kConflict, "This jam has only features, so there is nothing to export.");
  Cut cut;
  double mark_at = 0;
  if (*args.from) {
    cut = CheckedCut(*take, **args.from, **args.to);
    mark_at = (cut.from + cut.to) / 2;
  } else {
    const NearMiss miss = Select(jam, take->scores(), focus, *args.near_miss_id, false);
    studio.SetFocus(call, {jam.id, IdOf(miss)});
    cut = CheckedCut(*take, miss.approach, miss.abandon);
    mark_at = miss.peak;
  }
  cut = OnTheBeat(*take, cut);
  const Format format = args.format->value_or(take->performance() ? Format::kMidi : Format::kWav);
  const bool is_midi =
      format == Format::kReference ? take->performance().has_value() : format != Format::kWav;
  const Seed seed = SeedOf(jam, cut, is_midi);
  result = {ViewOf(studio, household, jam, {seed.name, cut.from, cut.to}), jam.id, format,
            cut.on_beat, ClipUri(jam, cut)};
  const Performance part = is_midi ? NotesOf(*take, cut) : Performance();
  if (format == Format::kJson)
    std::ranges::transform(part.notes, std::back_inserter(result.notes->emplace()),
                           TimelineNote::Of);
  return DraftExport(jam, seed, mark_at);
}

Exported ExportSeed(Studio& studio, mcp::Call& call, const ExportArgs& args) {
  Exported result;
  const Draft draft = PreviewExport(studio, call, args, result);
  const Receipt receipt = studio.spine.ProposeAlone(call, draft.summary, draft, {}).receipt.value();
  result.plan_id = receipt.plan_id->value();
  result.receipt_id = *receipt.receipt_id;
  result.verdict = *receipt.verdict;
  result.speech = *receipt.speech;
  return result;
}

}  // namespace

void AddExportTool(mcp::Catalog& catalog, Studio& studio) {
  AddTool(catalog,
          {.name = "export_seed",
           .title = "Export that",
           .description = "Save a near-miss as a WAV or MIDI file for a music program, and mark it "
                          "as captured.",
           .skill = kSkill,
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kAdds},
          studio, ExportSeed);
}

}  // namespace kept::jam
