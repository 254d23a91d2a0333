kept_layer(chores
  SOURCES
    chore.cpp chores.cpp chores_store.cpp file_resources.cpp prompts.cpp
    backup/backup.cpp backup/backup_check.cpp backup/backup_run.cpp backup/copier.cpp
    backup/destination.cpp backup/live_files.cpp backup/restore.cpp
    backup/restore_search.cpp backup/stored_names.cpp
    checks/addresses.cpp checks/snapshot.cpp checks/sys_check.cpp checks/web_check.cpp
    checks/web_fetch.cpp
    files/disk.cpp files/file_checker.cpp files/tree.cpp
    planning/past_dates.cpp planning/phrases.cpp planning/places.cpp planning/rule_planner.cpp
    schedule/backup_state.cpp schedule/recurrence.cpp schedule/schedules.cpp
    tidy/mover.cpp tidy/tidy.cpp tidy/tidy_plan.cpp
  USES kept_connectors kept_tools)
