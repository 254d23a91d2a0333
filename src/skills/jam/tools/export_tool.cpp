// Handing an idea over as a file.

#include "jam/tools/export_tool.h"

#include "jam/actions/actions.h"
#include "jam/tools/views.h"

namespace kept::jam {
namespace {

// Fills in what is known before the file is written. The take is let go, as the action needs it.
Draft PreviewExport(Studio& studio, const mcp::Call& call, const ExportArgs& args,
                    Exported& result) {
  const Focus focus = studio.FocusOf(call, *args.jam_id);
  const Hearing take = RequireHeard(studio, call.caller, studio.JamOf(call.caller, focus.jam_id));
  const Jam jam = studio.JamOf(call.caller, focus.jam_id);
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
  result = {ViewOf(studio, call.caller, jam, {seed.name, cut.from, cut.to}), jam.id, format,
            cut.on_beat, ClipUri(jam, cut)};
  const Performance part = is_midi ? NotesOf(*take, cut) : Performance();
  if (format == Format::kJson)
    std::ranges::transform(part.notes, std::back_inserter(result.notes->emplace()),
                           TimelineNote::Of);
  return DraftExport(jam, seed, mark_at);
}

}  // namespace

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
