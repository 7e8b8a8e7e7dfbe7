if(TARGET maniple_cli)
  set(app "${PROJECT_SOURCE_DIR}/apps/maniple")
  maniple_test(audit_tests LIBRARIES maniple::level)
  target_sources(audit_tests PRIVATE
    "${app}/commands/audit/escape_bot.cpp" "${app}/commands/audit/ledge_probe.cpp" "${app}/commands/audit/verify.cpp")
  target_include_directories(audit_tests PRIVATE "${app}")
endif()
