#pragma once

// One utterance being answered. Each handler makes tool calls and gives what to say. It may throw
// Error, or MissingDetail to ask.

#include "conversation/conversation.h"
#include "conversation/planner.h"

namespace kept::conversation {

struct Turn {
  // Notes any plan or receipt in the result. Throws Error.
  Json Use(const std::string& tool, const Json& arguments = Json::object());
  std::string Speech(const std::string& tool, const Json& arguments = Json::object()) {
    return TextMember(Use(tool, arguments), "speech");
  }
  // A page or a phone can wait for the outcome, where an assistant cannot.
  std::string SpeechOnceDone(const std::string& tool, Json arguments) {
    const Channel channel = call->caller.channel;
    if (channel == Channel::kBrowser || channel == Channel::kPhone) arguments["wait_ms"] = 5000;
    return Speech(tool, arguments);
  }
  std::string Ask(Awaited awaited, std::string question) {
    context.awaited = awaited;
    return question;
  }

  Conversations& conversations;
  mcp::Call* call;
  std::string text;  // empty when it holds several requests
  Context context;
  Reply reply;
  bool is_confirmed = false;
  Json unapproved_changes;  // to the morning, by an earlier request in the same breath
};

using Handler = std::string(Turn&, const Reading&);

Handler Answer, Undo;
// The answer to "which one?" or to a request for a PIN; nothing if it is no such answer.
std::optional<std::string> PickWaiting(Turn& turn, const Reading& reading);
std::optional<std::string> GivePin(Turn& turn);

Handler MorningStatus, MorningChoices, ReportDone, ReportBlock, MoveDeadline, SkipMorning,
    ReportLeft;
// The answer to "is it done?"
std::optional<std::string> ConfirmProgress(Turn& turn, const Reading& reading);
std::optional<std::string> PickChoice(Turn& turn, const Reading& reading);

Handler ReportDelay, EndDelay, PickOption, PassOnAnswer, ReportCollected;
// Proposes the option that names the person, in place of what is waiting.
std::string AskInstead(Turn& turn, const std::string& person);

Handler TellToday, TellAgenda, TellLastReceipt, TellReceipts;
// The first and last date of "tomorrow", "Friday" or "next week"; today if none was said.
std::pair<Date, Date> DaysMeant(Turn& turn, const Reading& reading);

Handler DoChore, RepeatChore, StopRepeating, FinishChore;
// Whether the exact rules follow all of the utterance, to folders or sites that there are.
bool IsPlainlyAChore(const Turn& turn);

Handler StartJam, UseJam, DeleteJam;
std::string BeginRecording(Turn& turn);

// Nothing when there is no model, or it has no plan that holds up.
std::optional<std::string> AskTheModel(Turn& turn);

Texts PeopleIn(const Reading& reading);

// A reading as plain text again.
std::string WordsOf(const Reading& reading);

// Two answers as two sentences, which say only once that they are of the demo.
std::string Both(const std::string& first, std::string second);

}  // namespace kept::conversation
