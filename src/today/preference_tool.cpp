#include "today/today_tool.h"

namespace kept::today {
namespace {

struct KindView {
  Field<NoticeKind, "For muted."> kind;
  Field<std::string, "For people."> title;
};
BOOST_DESCRIBE_STRUCT(KindView, (), (kind, title))

struct PreferenceView : Preferences {
  Field<std::vector<KindView>, "Those that can be muted."> notice_kinds;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(PreferenceView, (Preferences), (notice_kinds, speech))

PreferenceView ViewOf(const Locale& locale, const Preferences& preferences) {
  return {preferences,
          std::vector<KindView>{
              {NoticeKind::kDelay, "Delays that leave nobody stranded"},
              {NoticeKind::kApproval, "Requests for approval"},
              {NoticeKind::kBackup, "Backups that did not happen"},
              {NoticeKind::kLeave, "Reminders to leave"},
              {NoticeKind::kCalendar, "Holidays and calendar changes"},
              {NoticeKind::kWeek, "Gaps and clashes in the week ahead"},
              {NoticeKind::kRecording, "Sound recordings that are about to be removed"}},
          fmt::format("Quiet hours are from {} to {}.",
                      locale.Time(ParseTimeOfDay(*preferences.quiet_from, "quiet_from")),
                      locale.Time(ParseTimeOfDay(*preferences.quiet_until, "quiet_until")))};
}

}  // namespace

// What is left out stays as it is, so this tool takes its arguments as they came.
void AddPreferenceTool(mcp::Catalog& catalog, const Households& households, Notifier& notifier) {
  Json input_schema = SchemaOf<Preferences>();
  input_schema["additionalProperties"] = false;
  catalog.tools.push_back(
      {{.name = "set_preferences",
        .title = "Notifications and quiet hours",
        .description =
            "Change when and what Kept pushes to phones. With no arguments it only reads.",
        .any_of = {Scope::kAdmin},
        .effect = mcp::Effect::kAdds,
        .reads_without_arguments = true},
       input_schema,
       SchemaOf<PreferenceView>(Direction::kOut),
       [&households, &notifier](mcp::Call& call, const Json& changes) {
         return mcp::ToolResult{
             .structured = mcp::LabelledJson(
                 call.caller, ViewOf(households.Get(call.caller.household).locale,
                                     notifier.ChangePreferences(call.caller.household, changes)))};
       }});
}

}  // namespace kept::today
