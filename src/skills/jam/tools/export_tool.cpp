// Handing an idea over as a file.

#include "jam/tools/export_tool.h"

#include "jam/actions/actions.h"
#include "jam/tools/views.h"

namespace kept::jam {
namespace {

// Fills in what is known before the file is written. The tape is let go, as the action needs it.
Draft PreviewExport(Studio& studio, const mcp::Call& call, const ExportArgs& args,
                    Exported& result) {
  const Focus focus = studio.FocusOf(call, *args.jam_id, About::kTheSelection);
  const Hearing tape = RequireHeard(studio, call.caller, studio.JamOf(call.caller, focus.jam_id));
  const Jam jam = studio.JamOf(call.caller, focus.jam_id);
  if (args.from->has_value() != args.to->has_value())
    throw Error(Fault::kInvalid, "Give both from and to, or neither.");
  if (jam.material == Material::kFrames)
    throw Error(Fault::kConflict, "This jam has only features, so there is nothing to export.");
  const Format format = args.format->value_or(tape->performance() ? Format::kMidi : Format::kWav);
  const bool is_midi =
      format == Format::kReference ? tape->performance().has_value() : format != Format::kWav;
  const Idea idea =
      *args.from ? Idea::Over({**args.from, **args.to}, IdeaKind::kPassage)
                 : Select(jam, tape->OffersIn(jam), focus.near_miss_id, *args.near_miss_id, false);
  if (!*args.from) studio.attention.Set(call, {jam.id, IdOf(idea), {}, focus.detour});
  const double longest = is_midi && format != Format::kJson ? kMaxSeconds : kMaxClipSeconds;
  const Cut cut = OnBarLines(*tape, CheckedCut(*tape, idea.approach, idea.abandon, longest),
                             *args.from                          ? Edges::kGiven
                             : idea.kind < IdeaKind::kLastPlayed ? Edges::kFound
                                                                 : Edges::kOfAPassage);
  const Seed seed = SeedOf(jam, cut, is_midi);
  result = {ViewOf(studio, call.caller, jam, {seed.name, cut.from, cut.to}),
            jam.id,
            format,
            cut.on_beat,
            cut.bars.has_value(),
            cut.bars};
  if (cut.bars) result.beats_in_a_bar = Rounded(*cut.beats / *cut.bars);
  if (cut.beats) result.tempo = Rounded(cut.Tempo().value());
  result.clip = ClipUri(jam, {cut.from, std::min(cut.to, cut.from + kMaxClipSeconds)});
  const Performance part = is_midi ? NotesOf(*tape, cut) : Performance();
  if (format == Format::kJson)
    std::ranges::transform(part.notes, std::back_inserter(result.notes->emplace()),
                           TimelineNote::Of);
  return DraftExport(jam, seed, std::min(idea.peak, cut.to));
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
  AddTool(
      catalog,
      {.name = "export_seed",
       .title = "Export that",
       .description = "Save an idea as a WAV or MIDI loop for a music program, on bar lines and "
                      "with its tempo, and mark it as captured.",
       .skill = kSkill,
       .any_of = {Scope::kPropose},
       .effect = mcp::Effect::kAdds},
      studio, ExportSeed);
}

}  // namespace kept::jam
