# These need nothing of the core, so that they are quick to build under ThreadSanitizer.
maniple_test(voices_tests LIBRARIES maniple_voices)
