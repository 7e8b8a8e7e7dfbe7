# A program of its own: it replaces operator new, which would blunt AddressSanitizer for the other tests.
maniple_test(allocation_tests LIBRARIES maniple::level)
