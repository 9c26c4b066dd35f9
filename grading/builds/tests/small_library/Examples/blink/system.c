// An example, which must not be taken for a part of the library.
// NOLINTNEXTLINE(readability-identifier-naming): the C library calls it by this name.
void _init(void) {}
