kept_layer(tools
  SOURCES access_tools.cpp call_log.cpp demo_reset.cpp folder_tools.cpp log_tools.cpp modules.cpp
          plan_tools.cpp receipt_tools.cpp spine.cpp
  USES kept_ledger kept_mcp)
