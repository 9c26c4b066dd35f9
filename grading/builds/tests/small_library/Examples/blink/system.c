// An example, which must not be taken for a part of the library.
void _init(void) {}
