/* The speaker. Everything that answers one key is one script, which is kept for the REPEAT key. */
#ifndef VOICE_H
#define VOICE_H

#include "firmware.h"

typedef enum {
    FX_CLICK, FX_BUZZ, FX_BEEP, FX_KLAXON, FX_LAUNCH, FX_EXPLOSION,
    FX_TORPEDO, FX_FADE, FX_PING, FX_JET, FX_FLAK, FX_FANFARE, FX_COUNT
} Effect;

extern const FirmwareClip voice_clips[FX_COUNT];

/* Drops the old script and starts an empty one. */
void voice_begin(void);
void voice_say(const char *text);
/* Joins more words to the last line. */
void voice_more(const char *text);
void voice_number(int number);
void voice_cell(int cell);
void voice_effect(Effect effect);
void voice_pause(unsigned ms);

/* The script so far is news, and must be heard once before the keys work again. */
void voice_protect(void);
bool voice_protected(void);

void voice_repeat(void);
/* These two sound at once and leave the script as it is for REPEAT. */
void voice_click(void);
void voice_aside(const char *text);

bool voice_busy(void);
HalTime voice_step(void);

#endif
