/* What a product's firmware exports: one constant named `firmware`. */
#ifndef FIRMWARE_H
#define FIRMWARE_H

#include "hal.h"

typedef struct {
    const char *name;
    uint32_t length; /* ms */
} FirmwareClip;

typedef struct {
    const char *product;
    unsigned key_count;
    unsigned light_count;
    bool has_screen;
    bool has_dial;
    const FirmwareClip *clips; /* as shipped; the port adds `sweep` */
    unsigned clip_count;

    /* Power-on. It may come again and again, so it must reset all state. A step follows at once. */
    void (*init)(void);

    /* Reads the inputs, does what is due and returns the time of its next timer, or HAL_NEVER.
     * It runs at that time, whenever an input changes, when a sound ends, and at any other time too. */
    HalTime (*step)(void);
} Firmware;

extern const Firmware firmware;

#endif
