/* Clips and volume. Volume sets the pace, and two consoles must keep one pace, so they share one volume. */
#ifndef SOUND_H
#define SOUND_H

#include "firmware.h"
#include "link.h"

typedef enum { CLIP_LAUNCH, CLIP_MISS, CLIP_HIT, CLIP_SINK, CLIP_WON, CLIP_LOST, CLIP_PIP, CLIP_COUNT } Clip;
enum { SOUND_DEFAULT = 6, SOUND_MAX = 10 };

extern const FirmwareClip CLIPS[CLIP_COUNT];

unsigned sound_level(void);
void sound_set(unsigned level);
void sound_turn(int detent);
void sound_hear(const Message *message);
uint32_t sound_play(Clip clip); /* returns how long its animation is to last */

#endif
