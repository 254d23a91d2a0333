#include "core/text.h"
#include "jam/demo.h"
#include "jam/formats/wav_writer.h"
#include "jam/tools/views.h"

namespace kept::jam {
namespace {

mcp::ResourceContent ReadLibrary(Studio& studio, const Caller& caller) {
  Json library = {{"jams", Json::array()},
                  {"fixtures", ListFixtures()},
                  {"retention_days", studio.RetentionDays(caller.household)}};
  const auto cue = studio.LatestCue(caller.household);
  for (const Jam& jam : studio.JamsOf(caller)) {
    library["jams"].push_back(ToJson(ViewOf(studio, caller, jam)));
    if (cue && *cue->jam_id == jam.id) library["cue"] = ToJson(*cue);
  }
  return {"application/json", DumpJson(library)};
}

mcp::ResourceContent ReadClipAt(Studio& studio, const Caller& caller, const std::string& rest) {
  const std::vector<std::string> parts = Split(rest, '/');
  const std::vector<std::string> times = Split(parts.size() == 2 ? parts[1] : "", '-');
  if (times.size() != 2) throw Error(Fault::kNotFound, "A clip is JAM_ID/FROM-TO.");
  const Hearing take = studio.library.Hear(caller.household, studio.JamOf(caller, parts[0]));
  const Cut cut = CheckedCut(*take, ParseNumber(times[0], "from"), ParseNumber(times[1], "to"));
  return {"audio/wav", WriteWav(take->Sound(cut.from, cut.to)), false};
}

}  // namespace

void AddJamResources(mcp::Catalog& catalog, Studio& studio) {
  catalog.resources.push_back(
      {.uri = UriOf(kSkill),
       .name = "jam",
       .description = "The household's jams, and what is cued.",
       .mime_type = "application/json",
       .skill = kSkill,
       .read = [&studio](mcp::Call& call,
                         const std::string&) { return ReadLibrary(studio, call.caller); },
       .follows = {kSkill, topic::kPeople}});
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
