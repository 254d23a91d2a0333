#include "tools/receipt_tools.h"

#include "mcp/typed_tool.h"
#include "tools/spine.h"

namespace kept {
namespace {

using mcp::Call;
using ReceiptId = Field<std::string, "The receipt's id.", 1, 100>;

constexpr int kDefaultListLength = 20;
// Pages that are looked through for the few receipts that a child or a screen may read.
constexpr int kMaxPagesSifted = 10;

struct ReceiptArgs {
  ReceiptId receipt_id;
  WaitMs wait_ms;
};
BOOST_DESCRIBE_STRUCT(ReceiptArgs, (), (receipt_id, wait_ms))

Receipt GetReceipt(Spine& spine, Call& call, const ReceiptArgs& args) {
  return spine.Follow(call, *args.receipt_id, *args.wait_ms, OnCancel::kStopWaiting);
}

Receipt StopWork(Spine& spine, Call& call, const ReceiptArgs& args) {
  spine.ledger.Stop(call.caller, *args.receipt_id);
  return GetReceipt(spine, call, args);
}

std::string SpeechFor(const std::vector<Receipt>& receipts) {
  if (receipts.empty()) return "There are no receipts yet.";
  if (receipts.size() == 1) return *receipts.front().speech;
  const auto proven = std::ranges::count_if(
      receipts, [](const Receipt& receipt) { return *receipt.verdict == Verdict::kDoneAndProven; });
  return fmt::format("Of the last {} receipts, {} {} done and proven.", receipts.size(), proven,
                     proven == 1 ? "is" : "are");
}

struct CheckArgs {
  Field<std::optional<std::string>, "Leave out for every backup.", 1, 100> receipt_id;
  WaitMs wait_ms;
};
BOOST_DESCRIBE_STRUCT(CheckArgs, (), (receipt_id, wait_ms))

Receipt CheckReceipt(Checks& checks, Call& call, const CheckArgs& args) {
  if (!*args.receipt_id) return checks.check_backups(call, *args.wait_ms);
  return checks.spine.CheckAgain(call, **args.receipt_id, *args.wait_ms);
}

struct PageArgs {
  Field<std::string, "A next_cursor or problems_cursor.", 1, 200> cursor;
  Field<std::optional<int>, "How many entries; 50 by default.", 1, 1000> limit;
};
BOOST_DESCRIBE_STRUCT(PageArgs, (), (cursor, limit))

struct PageResult : Page {
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(PageResult, (Page), (speech))

PageResult GetPage(Spine& spine, Call& call, const PageArgs& args) {
  if (!call.caller.IsAdult())
    throw Error(Fault::kForbidden, "Lists of files are for the grown-ups.").Coded("adults_only");
  Page page = spine.ledger.manifests().ReadPage(call.caller.household, *args.cursor,
                                                args.limit->value_or(kFirstPageEntries));
  std::string speech = fmt::format("Here are {} of {}.", page.entries->size(), *page.entries_total);
  return {std::move(page), std::move(speech)};
}

struct AuditResult : Audit {
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(AuditResult, (Audit), (speech))

AuditResult VerifyReceipts(Spine& spine, Call& call, const mcp::NoArguments& /*args*/) {
  const Audit audit = spine.ledger.receipts().Verify(call.caller.household, std::nullopt);
  return {audit, *audit.ok ? "Every stored receipt is authentic, and none is missing."
                           : "The stored receipts have been tampered with."};
}

bool IsSought(const Receipt& receipt, const ListArgs& args) {
  if (*args.verdict && **args.verdict != *receipt.verdict) return false;
  if (args.search->empty()) return true;
  std::string text = *receipt.task + " " + *receipt.speech + " " + *receipt.requested_by;
  for (const Step& step : *receipt.steps) text += " " + *step.summary;
  text = FoldCase(text);
  return std::ranges::all_of(Split(FoldCase(*args.search), ' '), [&](const std::string& word) {
    return text.find(word) != std::string::npos;
  });
}

// What the signed text of any receipt that is sought must be like, so that few need be opened.
std::string PatternFor(const ListArgs& args) {
  const Texts words = Split(*args.search, ' ');
  std::string word = words.empty() ? "" : std::ranges::max(words, {}, &std::string::size);
  std::ranges::replace_if(
      word, [](unsigned char sign) { return sign >= 0x80 || std::isalnum(sign) == 0; }, '%');
  // The verdict is the last of a receipt's members.
  const bool is_signed = *args.verdict && **args.verdict != Verdict::kRunning;
  if (is_signed) word += fmt::format(R"(%"verdict":"{}")", NameOf(**args.verdict));
  return word.empty() ? "%" : "%" + word + "%";
}

}  // namespace

ReceiptList ListReceipts(Spine& spine, Call& call, const ListArgs& args) {
  const auto limit = static_cast<std::size_t>(args.limit->value_or(kDefaultListLength));
  ReceiptList list{.next_before = *args.before};
  for (int sifted = 0; sifted < kMaxPagesSifted && list.receipts->size() < limit; ++sifted) {
    const auto wanted =
        call.caller.IsAdult() ? static_cast<std::int64_t>(limit) : kDefaultListLength;
    ReceiptPage page = spine.ledger.receipts().List(call.caller.household, wanted,
                                                    *list.next_before, PatternFor(args));
    for (Receipt& receipt : page.receipts) {
      page.has_older |= list.receipts->size() == limit;
      if (list.receipts->size() == limit) break;
      list.next_before = *receipt.receipt_id;
      if (auto shown = spine.Shown(call.caller, std::move(receipt));
          shown && IsSought(*shown, args))
        list.receipts->push_back(std::move(*shown));
    }
    if (page.has_older) continue;
    list.next_before->reset();
    break;
  }
  list.speech = SpeechFor(*list.receipts);
  return list;
}

void AddReceiptTools(mcp::Catalog& catalog, Checks& checks) {
  Spine& spine = checks.spine;
  AddTool(catalog,
          {.name = "get_receipt",
           .title = "Get a receipt",
           .description = "Get one receipt with the first page of its evidence, or follow work "
                          "that is still running.",
           .any_of = {Scope::kRead},
           .card = "receipt"},
          spine, GetReceipt);
  AddTool(catalog,
          {.name = "list_receipts",
           .title = "List receipts",
           .description = "List what Kept has done, newest first, with each verdict.",
           .any_of = {Scope::kRead},
           .quick =
               [](const Json& arguments) {
                 // Each receipt not seen lately has its signature checked.
                 const Json& limit = Member(arguments, "limit");
                 return (!limit.is_number() || limit.get<double>() <= kDefaultListLength) &&
                        !arguments.contains("search") && !arguments.contains("verdict");
               }},
          spine, ListReceipts);
  AddTool(catalog,
          {.name = "check_receipt",
           .title = "Check a receipt again",
           .description = "Check an old receipt against the world again: \"is that backup still "
                          "good?\" Reads every file from the disk and names any that is damaged.",
           .any_of = {Scope::kRead}},
          checks, CheckReceipt);
  AddTool(catalog,
          {.name = "get_page",
           .title = "Read more entries",
           .description = "Get the next page of a receipt's evidence or an action's preview.",
           .any_of = {Scope::kRead}},
          spine, GetPage);
  AddTool(catalog,
          {.name = "stop_work",
           .title = "Stop running work",
           .description = "Stop work that is running. Its receipt says how far it got.",
           .any_of = {Scope::kPropose, Scope::kApprove},
           .effect = mcp::Effect::kAdds},
          spine, StopWork);
  AddTool(catalog,
          {.name = "verify_receipts",
           .title = "Verify the receipt chain",
           .description = "Check every stored receipt's signature and the chain, for tampering.",
           .any_of = {Scope::kAdmin}},
          spine, VerifyReceipts);
  AddTopicResource(catalog, topic::kReceipts, "The newest receipts.", "list_receipts");
  catalog.resources.push_back(
      {.uri = UriOf(topic::kReceipts) + "/{receipt_id}",
       .name = "receipt",
       .description = "One receipt, with the first page of its evidence.",
       .mime_type = "application/json",
       .read = [&spine](Call& call, const std::string& receipt_id) {
         const Receipt receipt = spine.GetReceipt(call.caller, receipt_id);
         return mcp::ResourceContent{"application/json", DumpJson(ToJson(receipt))};
       }});
}

}  // namespace kept
