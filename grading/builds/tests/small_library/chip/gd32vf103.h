#ifndef SMALL_CHIP_H
#define SMALL_CHIP_H
#include <stdint.h>

#ifndef HXTAL_VALUE
#error "the crystal's frequency must be given"
#endif

typedef enum { FALSE, TRUE } bool;

#ifdef __cplusplus
extern "C" {
#endif
extern uint32_t crystal_hz;  // 0 until _init has run.
#ifdef USE_STDPERIPH_DRIVER
#include "gd32vf103_libopt.h"
#endif
#ifdef __cplusplus
}
#endif
#endif
