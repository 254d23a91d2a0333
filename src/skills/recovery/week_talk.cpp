// What is said of people's days, runs and the week.
#include "language/dates.h"
#include "recovery/tools/week_tools.h"
#include "recovery/wording/wording.h"
#include "tools/skill.h"

namespace kept::recovery {
namespace {

using week::DayState;

// From the first day that is named to the last. "Until Friday" begins today.
std::optional<language::Days> SpanIn(const std::string& text, Date today) {
  const std::vector<language::Word> words = language::Tokenise(text);
  std::optional<language::Days> span;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto found = language::DaysAt(std::span(words).subspan(at), span ? span->first : today,
                                        language::Tense::kComing);
    if (!found) continue;
    const bool is_an_end =
        at > 0 && Contains({"until", "till", "til", "through", "thru"}, words[at - 1].folded);
    const bool is_relative = Contains({"today", "tonight", "tomorrow"}, words[at].folded);
    const Date last =
        is_relative
            ? language::DaysAt(std::span(words).subspan(at), today, language::Tense::kComing)->last
            : found->last;
    // "Tuesday and Friday" is not the days between.
    if (span && last > span->last + std::chrono::days(1) &&
        Contains({"and", "or", ","}, words[at - (words[at - 1].folded == "on" ? 2 : 1)].folded))
      throw Error(Fault::kInvalid, "Tell me of one stretch of days at a time.").Plain();
    span = {span ? span->first : is_an_end ? today : found->first, last};
    at += found->words - 1;
  }
  return span;
}

class WeekTalk {
 public:
  WeekTalk(const Scenes& scenes, Turn& turn, const Heard& heard)
      : turn_(turn),
        heard_(heard),
        household_(scenes.HouseholdOf(turn.household.id)),
        scenes_(scenes) {}

  // A named child's day, or anyone's illness, concerns them alone.
  std::optional<Speech> OffSchool() {
    const bool is_sick = week::Title(heard_.text, {}).Has(week::Tag::kSick);
    Texts who = is_sick ? Named({Role::kAdult, Role::kChild}) : Named({Role::kChild});
    if (who.empty() && is_sick && heard_.Says({"kid", "kids", "children"})) who = roster_.children;
    if (who.empty() && is_sick && heard_.Says({"i"})) who = {Speaker()};
    if (who.empty() && is_sick) throw MissingDetail("Who is sick?");
    if (who.empty()) return std::nullopt;
    return Note(who, is_sick ? DayState::kSick : DayState::kNoSchool);
  }

  std::optional<Speech> Away() {
    if (!span_) throw MissingDetail("On which days?");
    if (span_->first == span_->last && heard_.Says({"morning", "afternoon", "evening"}))
      return "I note only whole days as away. Add it to the calendar with its times.";
    return Note(Subjects(), DayState::kAway);
  }

  std::optional<Speech> Back() {
    const Texts who = Subjects();
    const Date first = span_ ? span_->first : household_.Today();
    const week::Picture picture =
        scenes_.pictures.DaysOf(household_, first, first + std::chrono::days(30));
    const auto is_out = [&](Date date) {
      return std::ranges::any_of(who, [&](const std::string& one) {
        return picture.DayOf(one, date).state == DayState::kAway ||
               picture.DayOf(one, date).state == DayState::kSick;
      });
    };
    if (!is_out(first))
      return fmt::format("I don't have {} down as away or sick then.",
                         JoinWords(household_.people.NamesOf(who), 4));
    span_ = {first, first};
    while (is_out(span_->last + std::chrono::days(1))) span_->last += std::chrono::days(1);
    return Note(who, DayState::kUsual);
  }

  std::optional<Speech> LateStart() { return MoveSchool(DayState::kLateStart); }
  std::optional<Speech> EarlyEnd() { return MoveSchool(DayState::kEarlyEnd); }

  // What follows "tell Dad" is a message, whatever it says.
  std::optional<Speech> Answer(std::optional<Speech> (WeekTalk::*answer)()) {
    const std::vector<language::Word> words = language::Tokenise(heard_.text);
    const bool is_a_message = words.size() > 2 &&
                              Contains({"tell", "text", "message"}, words[0].folded) &&
                              household_.people.Find(words[1].text) != nullptr;
    if (is_a_message || answer == &WeekTalk::Tell) return Tell();
    span_ = SpanIn(heard_.text, household_.Today());
    return (this->*answer)();
  }

  std::optional<Speech> Cannot() { return Cover({.cannot = GrownUp()}); }

  std::optional<Speech> Assign() {
    const std::string who = GrownUp();
    return roster_.IsAdult(who) ? Cover({.assign = who}) : Cover({.ask = Texts{who}});
  }

  std::optional<Speech> Ask() {
    Texts who = Named({Role::kAdult, Role::kHelper});
    if (who.empty()) throw MissingDetail("Whom shall I ask?");
    const std::string said = FoldCase(heard_.text);
    std::ranges::stable_sort(who, {}, [&](const std::string& id) {
      return said.find(FoldCase(household_.people.NameOf(id)));
    });
    return Cover({.ask = who});
  }

  // Only of a question about who.
  std::optional<Speech> WhoIsOnIt() {
    const week::Title said(heard_.text, {});
    if (!heard_.Says({"who", "whose"}) ||
        !said.Has({week::Tag::kFetch, week::Tag::kTake, week::Tag::kDrive}))
      return std::nullopt;
    const Scene scene = scenes_.For(turn_.caller());
    const Date date = span_ ? span_->first : household_.Today();
    const WeekView view = turn_.Use(GetWeek, {FormatDate(date), 1});
    const week::Picture picture = scenes_.pictures.Of(household_, date, date);
    const std::vector<const week::Run*> runs = RunsCalled(scene, picture, heard_.text, true);
    if (runs.empty())
      return view.blind_spots->empty()
                 ? fmt::format("I see no such run {}.", DayWords(household_, date))
                 : view.blind_spots->front();
    const auto run = std::ranges::find(*view.days->front().runs, runs.front()->id,
                                       [](const RunView& one) { return *one.run_id; });
    const std::string errand =
        fmt::format("{} {}{}", AsErrand(*run->title), scene.At(runs.front()->due), AsOf(scene));
    return *run->who
               ? Speech(fmt::format("{} is down to {}.", **run->who, errand))
               : Speech::Of(fmt::format("Nobody is down to {}.", errand),
                            run->summary->starts_with("Nobody has agreed") ? "" : *run->summary);
  }

  std::optional<Speech> Check() {
    WeekArgs args;
    if (span_ && span_->last - span_->first < std::chrono::days(31))
      args = {FormatDate(span_->first), static_cast<int>((span_->last - span_->first).count()) + 1};
    return turn_.Use(GetWeek, args).speech;
  }

  // "Tell Dad that dinner is at six": all that follows the name is the message.
  std::optional<Speech> Tell() {
    const std::vector<language::Word> words = language::Tokenise(heard_.text);
    const auto name = std::ranges::find_if(words, [this](const language::Word& word) {
      return household_.people.Find(word.text) != nullptr;
    });
    if (name == words.end() || name - words.begin() > 5)
      return "I don't know whom to tell. Say it again, with their name.";
    const auto first = std::find_if(name + 1, words.end(), [](const language::Word& word) {
      return !word.IsPause() && !Contains({"know", "that", "saying"}, word.folded);
    });
    if (first == words.end()) throw MissingDetail("What shall I say?");
    if (first == name + 1 && first->folded == "and")
      return "I send a message to one person at a time.";
    return turn_.Use(DraftNote, {name->text, Capitalized(heard_.text.substr(first->from))}).speech;
  }

 private:
  std::string Speaker() const { return turn_.caller().member_id; }

  Texts Named(std::initializer_list<Role> roles) const {
    Texts ids;
    for (const language::Mention& mention : heard_.Mentioned("person")) {
      const Person* person = household_.people.Find(mention.id);
      if (person != nullptr && std::ranges::count(roles, person->role) > 0)
        week::AddOnce(ids, person->id);
    }
    return ids;
  }

  // In "Noah is at Dad's" only the first is meant.
  Texts Subjects() const {
    Texts who = Named({Role::kChild});
    if (who.empty() && heard_.Says({"kid", "kids", "children"})) who = roster_.children;
    if (who.empty()) who = Named({Role::kAdult, Role::kHelper});
    if (heard_.Says({"i"})) week::AddOnce(who, Speaker());
    if (who.empty()) throw MissingDetail("Who?");
    return who;
  }

  std::string GrownUp() const {
    const Texts named = Named({Role::kAdult, Role::kHelper});
    if (named.size() > 1 || (named.empty() && !heard_.Says({"i", "ill", "me"})))
      throw MissingDetail("Who?");
    return named.empty() ? Speaker() : named.front();
  }

  Speech Note(const Texts& who, DayState state) const {
    // Said in the evening, it is of tomorrow.
    const Date next =
        household_.Today() +
        std::chrono::days(state != DayState::kUsual &&
                                  household_.zone.TimeOfDay(household_.Now()) >= 17 * 60
                              ? 1
                              : 0);
    const language::Days days = span_.value_or(language::Days{next, next});
    DaysChange change{
        who, state, FormatDate(days.first), FormatDate(days.last), {}, heard_.slots.minutes};
    if (heard_.slots.time)
      change.time = FormatTimeOfDay(heard_.slots.time->NearTo(kMinutesPerDay / 2));
    return turn_.Use(DraftWeek, {.days = std::vector{change}}).speech;
  }

  Speech MoveSchool(DayState state) const {
    if (!heard_.slots.time && !heard_.slots.minutes) throw MissingDetail("At what time?");
    const Texts named = Named({Role::kChild});
    if (roster_.children.empty()) return "I know of no children. Add them on the People page.";
    return Note(named.empty() ? roster_.children : named, state);
  }

  Speech Cover(CoverArgs args) const {
    if (span_ && span_->last - span_->first < std::chrono::days(4) && span_->first != span_->last &&
        !heard_.Says({"week", "weekend"}))
      return "Tell me of one day at a time.";
    args.event = Shorten(heard_.text, 190);
    if (span_) args.date = FormatDate(span_->first);
    const Date first = span_ ? span_->first : household_.Today();
    const week::Picture picture = scenes_.pictures.Of(
        household_, first, first + std::chrono::days(span_ ? 0 : kWeekDays - 1));
    args.run_ids = week::IdsOf(RunsCalled(scenes_.For(turn_.caller()), picture, heard_.text, true));
    return turn_.Use(DraftCover, args).speech;
  }

  Turn& turn_;
  const Heard& heard_;
  const Household household_;
  const Scenes& scenes_;
  const week::Roster roster_{household_.people};
  std::optional<language::Days> span_;
};

}  // namespace

void AddWeekTalk(Skill& skill, const Scenes& scenes) {
  const auto by = [&scenes](std::optional<Speech> (WeekTalk::*answer)()) -> Answerer {
    return [&scenes, answer](Turn& turn, const Heard& heard) {
      auto speech = WeekTalk(scenes, turn, heard).Answer(answer);
      if (speech) turn.reply.page = "week";
      return speech;
    };
  };
  skill.intents.insert(
      skill.intents.end(),
      {{"departure.skip", by(&WeekTalk::OffSchool), "", "", -1},
       {"agenda", by(&WeekTalk::WhoIsOnIt), "", "", -1},
       {"person.away", by(&WeekTalk::Away), "", "say that someone is away"},
       {"person.back", by(&WeekTalk::Back), "", "say that someone is back"},
       {"school.late_start", by(&WeekTalk::LateStart), "", "say that school starts late"},
       {"school.early_end", by(&WeekTalk::EarlyEnd), "", "say that school ends early"},
       {"run.cannot", by(&WeekTalk::Cannot), "", "say that someone can't do a run", 1},
       {"run.assign", by(&WeekTalk::Assign), "", "say who does a run"},
       {"run.ask", by(&WeekTalk::Ask), "", "ask someone to do a run"},
       {"week.check", by(&WeekTalk::Check), "", "check the week"},
       {"message.send", by(&WeekTalk::Tell), "", "send someone a message"}});
}

}  // namespace kept::recovery
