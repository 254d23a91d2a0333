#include "app/completion.h"

#include <fmt/format.h>

#include "core/text.h"

namespace kept {
namespace {

// What may follow each run of commands, such as "token create".
void Collect(const CLI::App& command, const std::string& path,
             std::map<std::string, std::vector<std::string>>& words) {
  for (const CLI::App* level = &command; level != nullptr; level = level->get_parent()) {
    for (const CLI::Option* option : level->get_options()) {
      for (const std::string& name : option->get_lnames()) {
        if (std::ranges::count(words[path], "--" + name) == 0) words[path].push_back("--" + name);
      }
    }
  }
  for (const CLI::App* below : command.get_subcommands({})) {
    words[path].push_back(below->get_name());
    Collect(*below, path + " " + below->get_name(), words);
  }
}

}  // namespace

std::string CompletionScript(const CLI::App& app, const std::string& shell) {
  std::map<std::string, std::vector<std::string>> words;
  Collect(app, "kept", words);
  std::string script;
  if (shell == "fish") {
    for (const auto& [path, next] : words) {
      script += fmt::format(
          "complete -c kept -n 'commandline -opc | string join \" \" | "
          "string match -qr \"^(.*/)?{}( -.*)?\\$\"' -a '{}'\n",
          fmt::join(Split(path, ' '), "( -.*)? "), fmt::join(next, " "));
    }
    return script;
  }
  for (const auto& [path, next] : words)
    script +=
        fmt::format("      '{}') so_far+=\" $word\" next='{}' ;;\n", path, fmt::join(next, " "));
  const bool is_zsh = shell == "zsh";
  return fmt::format(
      R"sh({}_kept() {{
  local word so_far=kept next='{}'
  for word in "{}"; do
    case "$so_far $word" in
{}    esac
  done
  {}
}}
{}
)sh",
      is_zsh ? "#compdef kept\n" : "", fmt::join(words["kept"], " "),
      is_zsh ? "${(@)words[2,CURRENT-1]}" : "${COMP_WORDS[@]:1:COMP_CWORD-1}", script,
      is_zsh ? "compadd -- ${=next} || _files"
             : R"sh(COMPREPLY=($(compgen -W "$next" -- "${COMP_WORDS[COMP_CWORD]}")))sh",
      is_zsh ? R"(if [[ $funcstack[1] == _kept ]]; then _kept "$@"; else compdef _kept kept; fi)"
             : "complete -o default -F _kept kept");
}

}  // namespace kept
