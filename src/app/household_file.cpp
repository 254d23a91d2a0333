#include "app/household_file.h"

#include "core/limits.h"
#include "household/members.h"
#include "language/times.h"
#include "language/words.h"

namespace kept {
namespace {

using departure::Routine;
using departure::RoutineTask;

using FileName = Field<std::string, "A name.", 1, kMaxNameLength>;
using FileNames = Defaulted<Texts, "Names.", 0, 20>;

enum class FileRole { kAdult, kChild };
constexpr auto NamesOf(FileRole) { return Names("adult", "child"); }

struct FilePerson {
  FileName name;
  FileRole role = FileRole::kAdult;
  Field<std::optional<int>, "In years.", 0, 120> age;
  FileNames also;
};
BOOST_DESCRIBE_STRUCT(FilePerson, (), (name, role, age, also))

struct FileHelper {
  FileName name;
  Defaulted<int, "How soon they can be there.", 0, 600> minutes_away;
  FileNames also;
};
BOOST_DESCRIBE_STRUCT(FileHelper, (), (name, minutes_away, also))

struct FileTask : RoutineTask {
  Defaulted<std::string, "Its id; made from who and label by default.", 0, departure::kMaxLabel>
      key;
  FileName who;
  FileNames needs;
  std::optional<departure::Alternative> quick;
};
BOOST_DESCRIBE_STRUCT(FileTask, (),
                      (key, label, who, minutes, needs, after, quick, optional, priority,
                       min_minutes, others, skippable))

struct FileRoutine {
  FileName name;
  Field<std::vector<departure::Weekday>, "When it is followed.", 1, 7> days;
  std::string start;
  FileNames things;
  Defaulted<std::vector<departure::Leaving>, "Who leaves when.", 0, 20> departures;
  std::optional<std::string> until;
  Field<std::vector<FileTask>, "What is to be done.", 1, departure::kMaxTasks> tasks;
};
BOOST_DESCRIBE_STRUCT(FileRoutine, (), (name, days, start, things, departures, until, tasks))

struct FileCalendar {
  FileName name;
  Field<std::string, "An iCalendar file.", 1, kMaxPathLength> file;
  FileNames people;
  std::optional<bool> school;
};
BOOST_DESCRIBE_STRUCT(FileCalendar, (), (name, file, people, school))

struct WholeFile {
  std::optional<std::string> zone;
  std::optional<std::string> locale;
  Field<std::optional<int>, "How many.", 0, 20> cars;
  Field<std::vector<FilePerson>, "Who lives there.", 1, 50> people;
  Defaulted<std::vector<FileHelper>, "Who helps.", 0, 50> helpers;
  Defaulted<std::vector<FileRoutine>, "Mornings and the like.", 0, 20> routines;
  Defaulted<std::vector<FileCalendar>, "Calendars.", 0, 20> calendars;
  Defaulted<Texts, "Folders to grant.", 0, 50> folders;
};
BOOST_DESCRIBE_STRUCT(WholeFile, (),
                      (zone, locale, cars, people, helpers, routines, calendars, folders))

bool IsSameName(std::string_view one, std::string_view other) {
  return FoldCase(Trim(one)) == FoldCase(Trim(other));
}

std::vector<Person> PeopleIn(const WholeFile& file) {
  std::vector<Person> people;
  const auto add = [&](const std::string& place, Person person) {
    person.name = InFile(place + ".name", [&] { return CleanName(person.name); });
    const std::string also = place + ".also";
    for (std::string& name : person.also) name = InFile(also, [&] { return CleanName(name); });
    if (std::ranges::any_of(
            people, [&](const Person& other) { return IsSameName(other.name, person.name); }))
      throw Error::In(place + ".name", "name_taken", "is \"{}\", which is already somebody's name.",
                      person.name);
    people.push_back(std::move(person));
  };
  for (const FilePerson& one : *file.people)
    add(fmt::format("people[{}]", people.size()),
        {.name = *one.name,
         .role = one.role == FileRole::kAdult ? Role::kAdult : Role::kChild,
         .age = *one.age,
         .also = *one.also});
  for (int i = 0; const FileHelper& one : *file.helpers) {
    add(fmt::format("helpers[{}]", i), {.name = *one.name,
                                        .role = Role::kHelper,
                                        .also = *one.also,
                                        .addresses = {{"sms"}},
                                        .help = {true, *one.minutes_away},
                                        .position = i});
    ++i;
  }
  const auto owner = std::ranges::find(people, Role::kAdult, &Person::role);
  if (owner == people.end()) throw Error::In("people", "missing", "has no adult.");
  owner->owner = true;
  std::rotate(people.begin(), owner, owner + 1);
  return people;
}

std::string NameMeant(const People& people, const std::string& who, const std::string& place) {
  if (const Person* person = who.empty() ? nullptr : people.Find(who)) return person->name;
  throw Error::In(place, "unknown_person", "names \"{}\", who is not one of the people or helpers.",
                  Shorten(who, 80));
}

// Reads one routine, in the names that its people have.
class RoutineReader {
 public:
  RoutineReader(const FileRoutine& given, const People& people, std::string place)
      : given_(given), people_(people), place_(std::move(place)) {}

  Routine Read() {
    routine_ = {.name = *given_.name,
                .days = *given_.days,
                .start = given_.start,
                .things = *given_.things};
    CheckThings();
    for (const FileTask& task : *given_.tasks) AddTask(task);
    for (std::size_t i = 0; i < given_.tasks->size(); ++i)
      (*routine_.tasks)[i].after = EarlierThan(i);
    if (given_.until.has_value() != given_.departures->empty())
      throw Error::In(place_, "missing", R"(must have either "departures" or "until".)");
    if (given_.until) {
      routine_.deadline = FormatTimeOfDay(TimeAfterStart(*given_.until, place_ + ".until"));
      routine_.stays_in = true;
    } else {
      AddDepartures();
    }
    return departure::Checked(routine_, place_ + ".");
  }

 private:
  std::string PlaceOfTask(std::size_t index, std::string_view field) const {
    return fmt::format("{}.tasks[{}].{}", place_, index, field);
  }

  void CheckThings() const {
    Texts taken;
    for (const std::string& thing : *given_.things) {
      const std::string place = fmt::format("{}.things[{}]", place_, taken.size());
      if (Contains(taken, FoldCase(Trim(thing))) || people_.Find(thing) != nullptr)
        throw Error::In(place, "name_taken",
                        "is \"{}\", which is already a thing's or a person's name.",
                        Shorten(thing, 80));
      taken.push_back(FoldCase(Trim(thing)));
    }
  }

  std::string Player(const std::string& who, const std::string& place) {
    std::string name = NameMeant(people_, who, place);
    if (!Contains(*routine_.people, name)) routine_.people->push_back(name);
    return name;
  }

  void AddTask(const FileTask& given) {
    const std::size_t index = routine_.tasks->size();
    RoutineTask task = static_cast<const RoutineTask&>(given);
    if (Trim(*task.label).empty())
      throw Error::In(PlaceOfTask(index, "label"), "missing", "is missing.");
    task.uses = Texts{Player(*given.who, PlaceOfTask(index, "who"))};
    for (const std::string& need : *given.needs) {
      const auto thing = std::ranges::find_if(
          *routine_.things, [&](const std::string& one) { return IsSameName(one, need); });
      if (thing == routine_.things->end() && people_.Find(need) == nullptr)
        throw Error::In(PlaceOfTask(index, "needs"), "unknown_name",
                        "names \"{}\", which is not among the routine's things.",
                        Shorten(need, 80));
      task.uses->push_back(
          thing != routine_.things->end() ? *thing : Player(need, PlaceOfTask(index, "needs")));
    }
    for (std::string& other : *task.others) other = Player(other, PlaceOfTask(index, "others"));
    if (given.quick) task.alternatives->push_back(*given.quick);
    std::string id = Shorten(Words(task.uses->front() + " " + *task.label).text(), 60);
    std::ranges::replace(id, ' ', '-');
    const bool is_taken = std::ranges::any_of(
        *routine_.tasks, [&](const RoutineTask& other) { return *other.id == id; });
    task.id = !given.key->empty()      ? *given.key
              : is_taken || id.empty() ? fmt::format("{}-{}", id, index + 1)
                                       : id;
    routine_.tasks->push_back(std::move(task));
  }

  // A label is the same person's task, or else that of whoever has one.
  Texts EarlierThan(std::size_t index) const {
    const RoutineTask& task = (*routine_.tasks)[index];
    Texts ids;
    for (const std::string& label : *task.after) {
      Texts own;
      Texts anyones;
      for (const RoutineTask& other : *routine_.tasks) {
        if (&other != &task && IsSameName(*other.label, label))
          (other.uses->front() == task.uses->front() ? own : anyones).push_back(*other.id);
      }
      if (own.empty() && anyones.empty())
        throw Error::In(PlaceOfTask(index, "after"), "unknown_name",
                        "names \"{}\", which is no other task's label.", Shorten(label, 80));
      std::ranges::copy_if(own.empty() ? anyones : own, std::back_inserter(ids),
                           [&](const std::string& id) { return !Contains(ids, id); });
    }
    return ids;
  }

  int MinutesAfterStart(int time) const {
    return (time - ParseTimeOfDay(given_.start, place_ + ".start") + kMinutesPerDay) %
           kMinutesPerDay;
  }

  int TimeAfterStart(const std::string& text, const std::string& place) const {
    const int time = ParseTimeOfDay(text, place);
    if (MinutesAfterStart(time) > 0 && MinutesAfterStart(time) <= departure::kHorizon) return time;
    throw Error::In(place, "out_of_range",
                    "must be after the start, {}, and within three hours of it.", given_.start);
  }

  // The last of them that a plan can reach is the routine's deadline.
  void AddDepartures() {
    std::vector<departure::Leaving> departures = *given_.departures;
    std::size_t last = 0;
    int latest = 0;
    for (std::size_t i = 0; i < departures.size(); ++i) {
      const std::string place = fmt::format("{}.departures[{}]", place_, i);
      const int time = ParseTimeOfDay(*departures[i].at, place + ".at");
      const int after = MinutesAfterStart(time);
      if (after > kMinutesPerDay / 2)
        throw Error::In(place + ".at", "out_of_range", "is before the start, {}.", given_.start);
      if (after > latest && after <= departure::kHorizon)
        std::tie(last, latest) = std::pair(i, after);
      const std::string party = place + ".who";
      if (departures[i].who->empty()) throw Error::In(party, "missing", "names nobody.");
      departures[i].at = FormatTimeOfDay(time);
      for (std::string& who : *departures[i].who) who = Player(who, party);
    }
    routine_.deadline = FormatTimeOfDay(
        TimeAfterStart(*departures[last].at, fmt::format("{}.departures[{}].at", place_, last)));
    routine_.departures = departures;
  }

  const FileRoutine& given_;
  const People& people_;
  const std::string place_;
  Routine routine_;
};

departure::Week WeekIn(const WholeFile& file, const People& people) {
  departure::Week week;
  Texts names;
  for (const FileRoutine& given : *file.routines) {
    const std::string place = fmt::format("routines[{}]", names.size());
    Routine routine = RoutineReader(given, people, place).Read();
    if (Contains(names, FoldCase(*routine.name)))
      throw Error::In(place + ".name", "duplicate", "is \"{}\", as another routine's is.",
                      *routine.name);
    names.push_back(FoldCase(*routine.name));
    week.routines.push_back(std::move(routine));
  }
  return week;
}

}  // namespace

HouseholdFile ReadHouseholdFile(std::string_view text, const std::filesystem::path& folder) {
  const auto given = FromJson<WholeFile>(ParseJson(text));
  HouseholdFile file{.cars = *given.cars, .people = PeopleIn(given)};
  if (given.zone) file.zone = InFile("zone", [&] { return TimeZone::Named(*given.zone); });
  if (given.locale) file.locale = InFile("locale", [&] { return Locale::Named(*given.locale); });
  const People people(file.people);
  file.week = WeekIn(given, people);
  for (const FileCalendar& calendar : *given.calendars) {
    Texts owners = *calendar.people;
    for (std::string& who : owners)
      who = NameMeant(people, who, fmt::format("calendars[{}].people", file.calendars.size()));
    file.calendars.push_back({.kind = "ics_file",
                              .name = *calendar.name,
                              .url = (folder / *calendar.file).string(),
                              .people = owners,
                              .school = calendar.school,
                              .is_owners_file = true});
  }
  for (const std::string& name : *given.folders) {
    if (Trim(name).empty())
      throw Error::In(fmt::format("folders[{}]", file.folders.size()), "missing", "is blank.");
    file.folders.push_back(folder / name);
  }
  return file;
}

}  // namespace kept
