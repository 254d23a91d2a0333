#include "departure/engine/morning/morning_file.h"

#include <sstream>

#include "core/binding.h"
#include "core/error.h"
#include "core/text.h"

namespace kept::departure {
namespace {

// A file may carry notes and expected results. What looks like a misspelt field is not one of them.
void DropAnnotations(Json& json) {
  constexpr auto kStems = Names("id", "now", "dead", "reso", "peop", "task", "bloc", "depa");
  if (!json.is_object()) return;
  std::erase_if(json.get_ref<Json::object_t&>(), [&](const auto& member) {
    return std::ranges::count(kStems, FoldCase(Trim(member.first)).substr(0, 4)) == 0;
  });
}

// Those whom a task names first, as in ["sam", "bathroom"]. It affects only the wording.
Texts GuessPeople(const std::vector<MorningTask>& tasks) {
  Texts people;
  for (const MorningTask& task : tasks) {
    if (!task.uses->empty()) people.push_back(task.uses->front());
    people.insert(people.end(), task.others->begin(), task.others->end());
  }
  return people;
}

// The next JSON value, with the stream left after it. Throws Error(kInvalid).
std::string_view TakeValue(std::istringstream& stream, std::string_view text) {
  const auto from = static_cast<std::size_t>(stream.tellg());
  nlohmann::detail::json_sax_acceptor<Json> skipped;
  if (!Json::sax_parse(stream, &skipped, Json::input_format_t::json, false))
    ParseJson(text.substr(from));
  return text.substr(from, stream ? static_cast<std::size_t>(stream.tellg()) - from : text.npos);
}

}  // namespace

MorningText EncodeMorning(const Morning& morning) {
  const TimeZone& zone = morning.zone;
  MorningText text{morning.id,        zone.Format(morning.now), zone.Format(morning.deadline),
                   morning.resources, morning.people,           morning.tasks};
  for (const Block& block : morning.blocks) {
    text.blocks->push_back({block.resource, zone.Format(block.from), zone.Format(block.to)});
  }
  for (const Exit& exit : morning.early)
    (*text.departures ? **text.departures : text.departures->emplace())
        .push_back({exit.name, zone.Format(exit.at), exit.who});
  return text;
}

Morning DecodeMorning(Json json) {
  DropAnnotations(json);
  auto text = FromJson<MorningText>(json);
  Morning morning{
      .id = *text.id, .resources = std::move(*text.resources), .tasks = std::move(*text.tasks)};
  morning.now = morning.zone.At(kAnyDate, ParseTimeOfDay(*text.now, "now"));
  morning.deadline =
      morning.zone.FirstFrom(morning.now, ParseTimeOfDay(*text.deadline, "deadline"));
  for (const BlockText& block : *text.blocks) {
    const std::string place = fmt::format("blocks[{}]", morning.blocks.size());
    if (!*block.from) throw Error::In(place + ".from", "missing", "is missing. Give a time.");
    morning.blocks.push_back(ResolveBlock(block, morning.zone, morning.now, morning.now, place));
  }
  std::vector<Exit> exits;
  for (const Leaving& leaving : text.departures->value_or(Leavings())) {
    const std::string place = fmt::format("departures[{}].at", exits.size());
    exits.push_back({*leaving.name,
                     morning.zone.NearestTo(morning.deadline, ParseTimeOfDay(*leaving.at, place)),
                     *leaving.who});
    if (exits.back().at > morning.deadline)
      throw Error::In(place, "out_of_range", "is after the deadline, {}.", *text.deadline);
  }
  morning.SetDepartures(std::move(exits));
  morning.people = text.people->value_or(GuessPeople(morning.tasks));
  // A wrong name is then reported where it was written.
  if (!*text.people) {
    std::erase_if(morning.people,
                  [&](const auto& name) { return !Contains(morning.resources, name); });
  }
  Validate(morning, "");
  return morning;
}

void ForEachMorning(std::string_view text, const std::function<void(const Morning&)>& visit) {
  if (Trim(text).empty())
    throw Error(Fault::kInvalid, "The file is empty. Give one morning a line.");
  std::istringstream stream{std::string(text)};
  std::size_t line = 1;
  for (std::size_t counted = 0; stream >> std::ws && !stream.eof();) {
    for (; counted < static_cast<std::size_t>(stream.tellg()); ++counted)
      line += text[counted] == '\n' || (text[counted] == '\r' && text[counted + 1] != '\n') ? 1 : 0;
    std::string where = fmt::format("Line {}", line);
    std::vector<Morning> mornings;
    try {
      const Json value = ParseJson(TakeValue(stream, text));
      for (const Json& each : value.is_array() ? value : Json::array({value})) {
        const std::size_t number = value.is_array() ? mornings.size() + 1 : line;
        if (value.is_array()) where = fmt::format("Morning {}", number);
        Morning& morning = mornings.emplace_back(DecodeMorning(each));
        if (morning.id.empty()) morning.id = std::to_string(number);
      }
    } catch (const Error& error) {
      throw Error(Fault::kInvalid, "{}: {}", where, error.what())
          .Coded(error.code())
          .At(error.place());
    }
    std::ranges::for_each(mornings, visit);
  }
}

}  // namespace kept::departure
