kept_layer(tools
  SOURCES access_tools.cpp folder_tools.cpp plan_tools.cpp receipt_tools.cpp spine.cpp
  USES kept_ledger kept_mcp)
