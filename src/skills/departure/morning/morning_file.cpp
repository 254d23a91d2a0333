#include "departure/morning/morning_file.h"

#include "core/binding.h"
#include "core/error.h"
#include "core/text.h"

namespace kept::departure {
namespace {

struct MorningText {
  std::optional<std::string> id;
  std::string now;
  std::string deadline;
  Field<Texts, "People and things.", 0, kMaxResources> resources;
  std::optional<Texts> people;
  Field<std::vector<MorningTask>, "What is to be done.", 0, kMaxTasks> tasks;
  Defaulted<std::vector<BlockText>, "When resources are not free.", 0, kMaxBlocks> blocks;
};
BOOST_DESCRIBE_STRUCT(MorningText, (), (id, now, deadline, resources, people, tasks, blocks))

// A file may carry notes and expected results. What looks like a misspelt field is not one of them.
void DropAnnotations(Json& json) {
  constexpr auto kStems = Names("id", "now", "dead", "reso", "peop", "task", "bloc");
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

void VisitAt(std::string_view where, std::size_t number, const std::function<Json()>& read,
             const std::function<void(const Morning&)>& visit) {
  Morning morning;
  try {
    morning = DecodeMorning(read());
  } catch (const Error& error) {
    throw Error(Fault::kInvalid, "{} {}: {}", where, number, error.what());
  }
  if (morning.id.empty()) morning.id = std::to_string(number);
  visit(morning);
}

bool IsOneObjectALine(std::string_view text) {
  const std::string_view first = Trim(text.substr(0, text.find_first_of("\r\n")));
  return first.ends_with('}') && first.find('{') < first.find('[');
}

}  // namespace

Json EncodeMorning(const Morning& morning) {
  const TimeZone& zone = morning.zone;
  MorningText text{morning.id,        zone.Format(morning.now), zone.Format(morning.deadline),
                   morning.resources, morning.people,           morning.tasks};
  for (const Block& block : morning.blocks) {
    text.blocks->push_back({block.resource, zone.Format(block.from), zone.Format(block.to)});
  }
  return ToJson(text);
}

Morning DecodeMorning(Json json) {
  DropAnnotations(json);
  auto text = FromJson<MorningText>(json);
  Morning morning{.id = text.id.value_or(""),
                  .resources = std::move(*text.resources),
                  .tasks = std::move(*text.tasks)};
  morning.now = morning.zone.At(kAnyDate, ParseTimeOfDay(text.now, "now"));
  morning.deadline = morning.zone.FirstFrom(morning.now, ParseTimeOfDay(text.deadline, "deadline"));
  for (const BlockText& block : *text.blocks) {
    const std::string place = fmt::format("blocks[{}]", morning.blocks.size());
    if (!*block.from) throw Error(Fault::kInvalid, "\"{}.from\" is missing. Give a time.", place);
    morning.blocks.push_back(ResolveBlock(block, morning.zone, morning.now, morning.now, place));
  }
  morning.people = text.people.value_or(GuessPeople(morning.tasks));
  // A wrong name is then reported where it was written.
  if (!text.people) {
    std::erase_if(morning.people,
                  [&](const auto& name) { return !Contains(morning.resources, name); });
  }
  Validate(morning, "");
  return morning;
}

void ForEachMorning(std::string_view text, const std::function<void(const Morning&)>& visit) {
  if (Trim(text).empty())
    throw Error(Fault::kInvalid, "The file is empty. Give one morning a line.");
  if (!IsOneObjectALine(Trim(text))) {
    const Json whole = ParseJson(text);
    std::size_t number = 0;
    for (const Json& each : whole.is_array() ? whole : Json::array({whole})) {
      VisitAt(
          "Morning", ++number, [&] { return each; }, visit);
    }
    return;
  }
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    if (!Trim(line).empty())
      VisitAt(
          "Line", number, [&] { return ParseJson(line); }, visit);
  }
}

}  // namespace kept::departure
