#include "core/text.h"
#include "jam/demo.h"
#include "jam/formats/wav_writer.h"
#include "jam/tools/views.h"

namespace kept::jam {
namespace {

mcp::ResourceContent ReadLibrary(Studio& studio, const Caller& caller) {
  const std::vector<Jam> jams = studio.JamsOf(caller);
  Json library = {{"jams", ToJson(ViewsOf(studio, caller, jams))},
                  {"fixtures", ListFixtures()},
                  {"listening", ToJson(ListeningOf(studio, caller))},
                  {"retention_days", studio.expiry.Days(caller.household)}};
  const auto cue = studio.LatestCue(caller.household);
  if (cue && std::ranges::count(jams, *cue->jam_id, &Jam::id) > 0) library["cue"] = ToJson(*cue);
  return {"application/json", DumpJson(library)};
}

mcp::ResourceContent ReadClipAt(Studio& studio, const Caller& caller, const std::string& rest) {
  const std::vector<std::string> parts = Split(rest, '/');
  const std::vector<std::string> times = Split(parts.size() == 2 ? parts[1] : "", '-');
  if (times.size() != 2) throw Error(Fault::kNotFound, "A clip is JAM_ID/FROM-TO.");
  const Hearing tape = studio.library.Hear(caller.household, studio.JamOf(caller, parts[0]));
  const Cut cut = CheckedCut(*tape, ParseNumber(times[0], "from"), ParseNumber(times[1], "to"));
  return {"audio/wav", WriteWav(tape->Sound(cut.from, cut.to)), false};
}

}  // namespace

void AddJamResources(mcp::Catalog& catalog, Studio& studio) {
  catalog.resources.push_back(
      {.uri = UriOf(kSkill),
       .name = "jam",
       .description = "The household's jams, what is cued, and whether the keyboard is heard.",
       .mime_type = "application/json",
       .skill = kSkill,
       .read = [&studio](mcp::Call& call,
                         const std::string&) { return ReadLibrary(studio, call.caller); },
       .follows = {kSkill, topic::kPeople, topic::kHousehold}});
  catalog.resources.push_back({.uri = fmt::format("{}{{jam_id}}/{{from}}-{{to}}", kClipUri),
                               .name = "clip",
                               .description = "A stretch of a jam, between two times in seconds.",
                               .mime_type = "audio/wav",
                               .skill = kSkill,
                               .read = [&studio](mcp::Call& call, const std::string& rest) {
                                 return ReadClipAt(studio, call.caller, rest);
                               }});
}

}  // namespace kept::jam
