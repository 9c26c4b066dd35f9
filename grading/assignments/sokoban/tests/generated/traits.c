// Alone in its file, so that the compiler cannot take these blank values for the real ones.
#include "parts.h"

const Traits traits = {.marker = TRAITS_MARKER};
