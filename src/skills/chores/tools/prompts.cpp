#include "chores/chores.h"

namespace kept::chores {

void AddPrompts(mcp::Catalog& catalog, const Workshop& shop) {
  const mcp::PromptArgument folder{
      .name = "folder",
      .description = "A granted folder's name.",
      .choices = [&shop](const Caller& caller) {
        std::vector<std::string> names;
        for (const Folder& granted : shop.folders.List(caller.household)) {
          names.push_back(granted.name);
        }
        return names;
      }};
  const auto add = [&](std::string name, std::string description,
                       std::vector<mcp::PromptArgument> arguments, std::string_view wording) {
    catalog.prompts.push_back(
        {.name = std::move(name),
         .description = std::move(description),
         .skill = "chores",
         .arguments = std::move(arguments),
         .get = [wording](mcp::Call&, const Json& given) {
           return Json::array({mcp::TextBlock(
               fmt::format(fmt::runtime(wording), DumpJson(TextMember(given, "folder"))))});
         }});
  };
  add("back_up_folder", "Back up a folder, and say what the receipt proves.", {folder},
      "Use run_task to back up my folder {}. While the verdict is running, follow it with "
      "get_receipt. Say that it is done only if the verdict is done-and-proven.");
  add("tidy_folder", "Preview a tidy-up, and ask before anything moves.", {folder},
      "Use run_task to tidy my folder {}. Show me the preview, and approve nothing unless I say "
      "yes.");
  add("check_backups", "Read the newest backup from its disk again.", {},
      "Use check_receipt to see whether my newest backup is still good, and name any file that is "
      "damaged or missing.");
}

}  // namespace kept::chores
