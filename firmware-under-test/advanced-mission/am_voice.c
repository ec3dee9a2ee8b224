/* Plays an announcement, one sound after another, and keeps it for Repeat. */
#include "am_console.h"

enum { VOLUME = 5, MS_PER_CHARACTER = 60 };

static void rewind_voice(void)
{
    am.voice.count = am.voice.started = 0;
    am.voice.sounding = true;
    am.voice.next_at = hal_now();
}

void am_voice_add(AmSound sound)
{
    if (am.voice.started || !am.voice.sounding)
        rewind_voice();
    am.voice.sounds[am.voice.count++] = sound;
}

void am_voice_repeat(void)
{
    unsigned count = am.voice.count;
    for (unsigned i = 0; i < count; i++)
        if (!am_is_effect(am.voice.sounds[i]))
            am_voice_add(am.voice.sounds[i]);
}

/* Returns the sound's length. */
static uint32_t start(AmSound sound)
{
    if (am_is_effect(sound)) {
        hal_sound_play(AM_CLIPS[sound.id].name, VOLUME);
        return hal_clip_length(AM_CLIPS[sound.id].name);
    }
    char text[AM_TEXT_SIZE];
    uint32_t length = am_script_text(sound, text) * MS_PER_CHARACTER;
    hal_sound_say("speech", VOLUME, text, length);
    return length;
}

HalTime am_voice_wake(void) { return am.voice.sounding ? am.voice.next_at : HAL_NEVER; }

void am_voice_run(void)
{
    if (hal_now() < am_voice_wake())
        return;
    if (am.voice.started < am.voice.count)
        am.voice.next_at = hal_now() + start(am.voice.sounds[am.voice.started++]);
    else
        am.voice.sounding = false;
}
