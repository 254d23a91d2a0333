kept_layer(today
  SOURCES attention.cpp morning_link.cpp preference_tool.cpp reminders.cpp steward.cpp today_tool.cpp
          week.cpp
  USES kept_chores kept_departure kept_recovery)
